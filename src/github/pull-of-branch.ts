import { Fault } from "../platform/fault.ts";
import type { RepositoryClient } from "./app.ts";

/**
 * The number of a branch's pull request: the open one, or else the newest. A fork's branch may be
 * named `owner:branch`, and is otherwise sought among the hundred open ones that changed last.
 */
export async function pullOfBranch(client: RepositoryClient, branch: string): Promise<number> {
  const { api, owner, repo } = client;
  const route = "GET /repos/{owner}/{repo}/pulls";
  const page = { owner, repo, per_page: 100 };
  const isQualified = branch.includes(":");
  const head = isQualified ? branch : `${owner}:${branch}`;
  const ref = head.slice(head.indexOf(":") + 1);
  const listed = await api.request(route, { ...page, head, state: "all" });
  // GitHub ignores a `head` that it cannot make sense of, and then lists everything.
  const own = listed.data.filter((pull) => pull.head.ref === ref);

  let open = own.filter(({ state }) => state === "open");
  if (open.length === 0 && !isQualified) {
    const recent = await api.request(route, { ...page, sort: "updated", direction: "desc" });
    open = recent.data.filter((pull) => pull.head.ref === ref);
  }
  if (open.length > 1) {
    const numbers = open.map(({ number }) => `#${number}`).join(", ");
    throw new Fault("conflict", `${branch} has several open pull requests: ${numbers}. Name one.`);
  }
  const found = open[0] ?? own[0];
  if (found) return found.number;
  throw new Fault("not_found", `${owner}/${repo} has no pull request from the branch ${branch}.`);
}
