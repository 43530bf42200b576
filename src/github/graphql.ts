import { z } from "zod";

import { Fault } from "../platform/fault.ts";
import { SECOND } from "../platform/time.ts";
import type { GitHubApi, RepositoryClient } from "./app.ts";

const DEFAULT_WAIT_SECONDS = 60;

const Answer = z.object({
  data: z.unknown().optional(),
  errors: z.array(z.object({ type: z.string().optional(), message: z.string() })).default([]),
});

export type Headers = Record<string, string | number | undefined>;

export function rateLimited(headers: Headers, message: string): Fault {
  const untilReset = Math.ceil(Number(headers["x-ratelimit-reset"]) - Date.now() / SECOND);
  return new Fault("rate_limited", message, {
    retryAfterSeconds: Math.max(1, untilReset) || DEFAULT_WAIT_SECONDS,
  });
}

/** GraphQL reports failure with a status of 200. A field that is missing or `tolerated` is null. */
export async function sendQuery(
  api: GitHubApi,
  query: string,
  variables: Record<string, unknown>,
  tolerated: readonly string[] = [],
): Promise<{ data: unknown; headers: Headers }> {
  // Enterprise Server has it beside the REST prefix, not below it.
  const url = api.request.endpoint.DEFAULTS.baseUrl.replace(/(?<=\/api)\/v3$/, "");
  const { data: body, headers } = await api.request(`POST ${url}/graphql`, {
    data: { query, variables },
  });
  const { data, errors } = Answer.parse(body);
  const [error] = errors.filter(
    ({ type = "" }) => type !== "NOT_FOUND" && !tolerated.includes(type),
  );
  if (!error) return { data, headers };
  const message = `GitHub answered: ${error.message}`;
  if (error.type?.startsWith("RATE_LIMIT")) throw rateLimited(headers, message);
  throw new Fault("upstream", message, { retryable: error.type !== "FORBIDDEN" });
}

/** The query is given `$owner` and `$repo`. */
export function queryGraph(
  { api, owner, repo }: RepositoryClient,
  query: string,
  variables: Record<string, unknown>,
): Promise<{ data: unknown; headers: Headers }> {
  return sendQuery(api, query, { owner, repo, ...variables });
}
