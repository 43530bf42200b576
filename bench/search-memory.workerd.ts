import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";

import { githubCode } from "../src/github/code-source.ts";

const PagingOctokit = Octokit.plugin(paginateRest);

/** One request is one run: a code source of its own, and one search. */
export default {
  async fetch(request: Request, env: { GITHUB_API_URL: string }): Promise<Response> {
    const { searchParams } = new URL(request.url);
    const client = {
      api: new PagingOctokit({ baseUrl: env.GITHUB_API_URL }),
      owner: "acme",
      repo: "large",
      webUrl: "",
      botLogin: async (): Promise<string> => "",
    };
    const code = githubCode(client, searchParams.get("sha") ?? "");
    return Response.json(await code.search({ text: searchParams.get("text") ?? "" }));
  },
};
