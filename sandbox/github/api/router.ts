import { hash } from "node:crypto";

import { Hono, type Context } from "hono";

import type { FaultList, InjectedFault } from "../../faults.ts";
import { findRepo, sameName, type Hub } from "../hub.ts";
import { found, Refusal } from "../refusal.ts";
import { authorize, callerOf, createAuthenticator, NOT_ACCESSIBLE } from "./access.ts";
import { APP_ROUTES } from "./app.ts";
import type { Answer, Call, RepoRoute, Route } from "./call.ts";
import { CHECK_ROUTES } from "./checks.ts";
import { COMMENT_ROUTES } from "./comments.ts";
import { COMMIT_ROUTES } from "./commits.ts";
import { CONTENT_ROUTES } from "./contents.ts";
import { answerGraphql } from "./graphql.ts";
import { PULL_ROUTES } from "./pulls.ts";
import { REPOSITORY_ROUTES } from "./repositories.ts";
import { USER_ROUTES } from "./users.ts";

export interface LoggedRequest {
  method: string;
  /** Without the `/api/v3` prefix and the query; GraphQL is `/graphql`. */
  path: string;
  query: Record<string, string>;
  /** Parsed JSON, or null. */
  body: unknown;
  status: number;
}

const REPO_ROUTES = [
  ...REPOSITORY_ROUTES,
  ...COMMENT_ROUTES,
  ...PULL_ROUTES,
  ...CHECK_ROUTES,
  ...COMMIT_ROUTES,
  ...CONTENT_ROUTES,
];

const PREFIX = /^\/api(\/v3)?/;
const DROPPED_BY_VERSION = new Map([
  ["2022-11-28", []],
  ["2026-03-10", ["merge_commit_sha", "assignee", "cvss"]],
]);
const FAULT_MESSAGES: Record<number, string> = {
  401: "Bad credentials",
  403: NOT_ACCESSIBLE,
  404: "Not Found",
  422: "Unprocessable Entity",
  429: "You have exceeded a secondary rate limit. Please wait a few minutes before you try again.",
};

function failure(
  status: number,
  message: string,
  extra: { errors?: unknown[] | undefined; headers?: Record<string, string> } = {},
): Response {
  const body = {
    message,
    errors: extra.errors,
    documentation_url: "https://docs.github.com/rest",
    status: String(status),
  };
  return Response.json(body, { status, headers: extra.headers ?? {} });
}

function injected({ status, message, headers }: InjectedFault): Response {
  const text = message ?? FAULT_MESSAGES[status] ?? "Server Error";
  return failure(status, text, {
    headers: headers ?? (status === 429 ? { "retry-after": "1" } : {}),
  });
}

function parseBody(text: string): unknown {
  try {
    return text === "" ? null : JSON.parse(text);
  } catch {
    return undefined;
  }
}

function respond(c: Context, answer: Answer, dropped: string[]): Response {
  if (answer instanceof Response) return answer;
  const replacer =
    dropped.length > 0
      ? (key: string, value: unknown) => (dropped.includes(key) ? undefined : value)
      : undefined;
  const text = JSON.stringify(answer.json, replacer);
  const headers = {
    ...answer.headers,
    "content-type": "application/json; charset=utf-8",
    etag: `W/"${hash("sha1", text)}"`,
  };
  if (c.req.method === "GET" && c.req.header("if-none-match") === headers.etag)
    return new Response(null, { status: 304, headers });
  return new Response(text, { status: answer.status ?? 200, headers });
}

/** A former name redirects to the numeric address: 301 for a read, 307 for a write. */
function redirectFormerName({ hub, url }: Call, name: string, method: string): Answer {
  const repo = found(
    hub.state.repositories.find(({ formerNames }) =>
      formerNames.some((former) => sameName(former, name)),
    ),
  );
  const location = `${hub.apiUrl}/repositories/${repo.id}${url.pathname.replace(/^\/api\/v3\/repos\/[^/]+\/[^/]+/, "")}${url.search}`;
  return {
    json: { message: "Moved Permanently", url: location },
    status: method === "GET" ? 301 : 307,
    headers: { location },
  };
}

function withinRepository(route: RepoRoute): Route[] {
  const [method = "", path = ""] = route.on.split(" ");
  function handle(call: Call): Answer | Promise<Answer> {
    const { hub, params } = call;
    const name = `${params.owner}/${params.repo}`;
    const repo = params.repositoryId
      ? found(hub.state.repositories.find(({ id }) => String(id) === params.repositoryId))
      : findRepo(hub, name);
    if (!repo) return redirectFormerName(call, name, method);
    if (route.permission === "app") callerOf(call, "app");
    else authorize(call, repo, route.permission, method === "GET" ? "read" : "write");
    return route.handle({ ...call, repo });
  }
  return ["/repos/:owner/:repo", "/repositories/:repositoryId"].map((root) => ({
    on: `${method} ${root}${path}`,
    handle,
  }));
}

export function createApi(hub: Hub, log: LoggedRequest[], faults: FaultList): Hono {
  const authenticate = createAuthenticator(hub);

  async function run(c: Context, body: unknown, handle: Route["handle"]): Promise<Response> {
    try {
      if (!c.req.header("user-agent"))
        throw new Refusal(403, "Please make sure your request has a User-Agent header.");
      const dropped = DROPPED_BY_VERSION.get(c.req.header("x-github-api-version") ?? "2022-11-28");
      if (!dropped)
        throw new Refusal(400, "The version in the X-GitHub-Api-Version header is not supported.");
      if (body === undefined) throw new Refusal(400, "Problems parsing JSON");
      const caller = await authenticate(c.req.header("authorization"));
      const request = {
        url: new URL(c.req.url),
        params: c.req.param(),
        query: c.req.query(),
        accept: c.req.header("accept") ?? "",
      };
      const answer = await handle({ ...request, hub, caller, body });
      if (c.req.method !== "GET") hub.save();
      return respond(c, answer, dropped);
    } catch (error) {
      if (error instanceof Refusal)
        return failure(error.status, error.message, { errors: error.errors });
      console.error(error);
      return failure(500, `The stand-in GitHub broke: ${String(error)}`);
    }
  }

  async function serve(c: Context, handle: Route["handle"]): Promise<Response> {
    const { method } = c.req;
    const url = new URL(c.req.url);
    const path = url.pathname.replace(PREFIX, "");
    const body = parseBody(await c.req.text());
    await faults.interrupted(path);
    const fault = faults.take(method, path);
    if (fault?.afterEffect) await run(c, body, handle);
    const response = fault ? injected(fault) : await run(c, body, handle);
    log.push({
      method,
      path,
      query: Object.fromEntries(url.searchParams),
      body: body ?? null,
      status: response.status,
    });
    return response;
  }

  const api = new Hono();
  for (const route of [...APP_ROUTES, ...USER_ROUTES, ...REPO_ROUTES.flatMap(withinRepository)]) {
    const [method = "", path = ""] = route.on.split(" ");
    api.on(method, `/api/v3${path}`, (c) => serve(c, (call) => route.handle(call)));
  }
  api.post("/api/graphql", (c) => serve(c, answerGraphql));
  // Not a 404, which a client could take for "there is no such thing".
  api.all("/api/*", (c) =>
    serve(c, () => {
      const message = `The stand-in GitHub has no route ${c.req.method} ${c.req.path}.`;
      console.error(message);
      throw new Refusal(501, message);
    }),
  );
  return api;
}
