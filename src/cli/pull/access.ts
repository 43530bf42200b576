import { z } from "zod";

import { describeIssues } from "../../contract/describe-issues.ts";
import { RepoName } from "../../contract/endpoint.ts";
import type { RepositoryClient } from "../../github/app.ts";
import { hasStatus } from "../../github/fault.ts";
import { apiUrlOf, webUrlOf } from "../../github/host.ts";
import { getPull, type Pull } from "../../github/pulls.ts";
import { tokenClient } from "../../github/token-client.ts";
import { Fault } from "../../platform/fault.ts";
import { BaseUrl } from "../../platform/variables.ts";
import { gitIn } from "../checkout/git.ts";
import { remoteNames } from "../checkout/refs.ts";

/** A repository on GitHub, reached with the token of the environment. */
export interface Access {
  client: RepositoryClient;
  repo: string;
  token: string;
}

const Environment = z.object({
  GITHUB_API_URL: BaseUrl.optional(),
  GITHUB_SERVER_URL: BaseUrl.optional(),
  GITHUB_REPOSITORY: RepoName.optional(),
});

export function githubToken(): string | undefined {
  return process.env.GITHUB_TOKEN?.trim() || process.env.GH_TOKEN?.trim() || undefined;
}

function readEnvironment(): z.infer<typeof Environment> {
  const names = Object.keys(Environment.shape);
  const values = names.map((name) => [name, process.env[name]?.trim() || undefined]);
  const parsed = Environment.safeParse(Object.fromEntries(values));
  if (!parsed.success) throw new Fault("misconfigured", describeIssues(parsed.error));
  return parsed.data;
}

export async function openAccess(named: string | undefined): Promise<Access> {
  const token = githubToken();
  if (!token) {
    const message =
      "GITHUB_TOKEN is not set. With GitHub's own command: export GITHUB_TOKEN=$(gh auth token)";
    throw new Fault("unauthenticated", message);
  }
  // `fetch` would refuse it too, but would quote it.
  if (!/^[!-~]+$/.test(token)) throw new Fault("invalid", "GITHUB_TOKEN does not hold a token.");
  const { GITHUB_API_URL, GITHUB_SERVER_URL, GITHUB_REPOSITORY } = readEnvironment();
  const repo = named ?? GITHUB_REPOSITORY ?? (await remoteNames(gitIn(process.cwd())))[0];
  if (!repo) {
    const message = "This folder is not a checkout with a remote. Add --repo owner/name.";
    throw new Fault("invalid", message);
  }
  const apiUrl = apiUrlOf({
    GITHUB_API_URL,
    GITHUB_URL: GITHUB_SERVER_URL ?? "https://github.com",
  });
  const webUrl = GITHUB_SERVER_URL ?? webUrlOf(apiUrl);
  return { client: tokenClient({ token, apiUrl, webUrl }, repo), repo, token };
}

/** The first request, so it is the one that explains a wrong token, name or number. */
export async function openPull({ client, repo }: Access, number: number): Promise<Pull> {
  try {
    return await getPull(client, number);
  } catch (cause) {
    if (hasStatus(cause, 401)) {
      throw new Fault("unauthenticated", "GitHub refused GITHUB_TOKEN.", { cause });
    }
    if (!hasStatus(cause, 403, 404)) throw cause;
    const message = `${repo} has no pull request ${number} that GITHUB_TOKEN may read. It needs to read contents and pull requests.`;
    throw new Fault("not_found", message, { cause });
  }
}
