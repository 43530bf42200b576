import { Octokit } from "@octokit/core";
import { paginateRest } from "@octokit/plugin-paginate-rest";
import { expect, test } from "vitest";

import { listPastThreads } from "../../../src/github/history.ts";

function page(endCursor: string | null) {
  const pageInfo = { hasNextPage: endCursor !== null, endCursor };
  return { data: { repository: { pullRequest: { reviewThreads: { pageInfo, nodes: [] } } } } };
}

function answering(answers: Response[]) {
  const asked: { url: string; after: string | null }[] = [];
  async function fetch(url: string, { body }: { body: string }) {
    asked.push({ url, after: JSON.parse(body).variables.after });
    return answers.shift();
  }
  const api = new (Octokit.plugin(paginateRest))({
    baseUrl: "https://git.example/api/v3",
    request: { fetch },
  });
  const client = { api, owner: "acme", repo: "shop", webUrl: "", botLogin: async () => "" };
  return { asked, read: () => listPastThreads(client, 1) };
}

test("threads are read page by page, from Enterprise Server's own address", async () => {
  const { asked, read } = answering([Response.json(page("next")), Response.json(page(null))]);
  await read();
  const url = "https://git.example/api/graphql";
  expect(asked).toEqual([
    { url, after: null },
    { url, after: "next" },
  ]);
});

test.each([
  ["little of the allowance is left", page(null), "999"],
  ["GraphQL reports its limit", { errors: [{ type: "RATE_LIMITED", message: "Spent" }] }, "5000"],
])("reading waits for the reset when %s", async (_when, body, remaining) => {
  const headers = {
    "x-ratelimit-limit": "5000",
    "x-ratelimit-remaining": remaining,
    "x-ratelimit-reset": String(Date.now() / 1000 + 900),
  };
  await expect(answering([Response.json(body, { headers })]).read()).rejects.toMatchObject({
    code: "rate_limited",
    retryAfterSeconds: expect.closeTo(900, -2),
  });
});
