import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";

import { readWithContext } from "../src/engine/context/gather.ts";
import type { FileDiff } from "../src/engine/reading.ts";
import { githubCode } from "../src/github/code-source.ts";
import { parseHunks } from "../src/platform/diff/hunks.ts";

const PagingOctokit = Octokit.plugin(paginateRest);

/** A new file for each grammar, which calls `name` and the function that every other file calls. */
function callersOf(name: string): FileDiff[] {
  const patch = `@@ -0,0 +1,1 @@\n+${name}(compute(1));`;
  const added = {
    status: "added",
    previousPath: null,
    additions: 1,
    deletions: 0,
    blobSha: null,
  } as const;
  return ["ts", "py", "go", "rs", "java", "c", "php"].map((extension) => ({
    file: { ...added, path: `src/new.${extension}`, patch },
    hunks: parseHunks(patch),
    notes: [],
  }));
}

/** One request is one run: a code source of its own, and one search or one change's context. */
export default {
  async fetch(request: Request, env: { GITHUB_API_URL: string }): Promise<Response> {
    const { pathname, searchParams } = new URL(request.url);
    const client = {
      api: new PagingOctokit({ baseUrl: env.GITHUB_API_URL }),
      owner: "acme",
      repo: "large",
      webUrl: "",
      botLogin: async (): Promise<string> => "",
    };
    const code = githubCode(client, searchParams.get("sha") ?? "");
    const text = searchParams.get("text") ?? "";
    if (pathname === "/search") return Response.json(await code.search({ text }));
    const { parts } = await readWithContext(
      { diffs: callersOf(text), skipped: [] },
      { code, journal: { once: (_key, work) => work() } },
    );
    return Response.json(parts[0]);
  },
};
