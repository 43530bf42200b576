import { z } from "zod";

import { Fault } from "../platform/fault.ts";
import type { RepositoryClient } from "./app.ts";
import { sendQuery } from "./graphql.ts";

export interface PullContext {
  /** Those of this repository that merging will close. */
  issues: { number: number; title: string; body: string }[];
  /** People's comments and review summaries, oldest first. */
  discussion: { author: string; body: string }[];
  /** Other Apps' checks of the head. */
  failedChecks: { name: string; summary: string }[];
}

const QUERY = `query ($owner: String!, $repo: String!, $number: Int!) {
  repository(owner: $owner, name: $repo) {
    databaseId
    pullRequest(number: $number) {
      closingIssuesReferences(first: 20) { nodes { number title body repository { databaseId } } }
      comments(last: 50) { nodes { author { __typename login } body createdAt isMinimized } }
      reviews(last: 20) { nodes { author { __typename login } body createdAt isMinimized } }
      commits(last: 1) { nodes { commit { checkSuites(last: 30) { nodes {
        app { databaseId }
        checkRuns(first: 10, filterBy: { checkType: LATEST, conclusions: [FAILURE, TIMED_OUT, STARTUP_FAILURE] }) {
          nodes { name title summary }
        }
      } } } } }
    }
  }
}`;

/** A connection is null where the App may not read it, and so is a node. */
function nodes<Node>(node: z.ZodType<Node>): z.ZodType<Node[]> {
  return z
    .object({ nodes: z.array(node.nullable()) })
    .nullable()
    .transform((connection) => connection?.nodes.flatMap((it) => it ?? []) ?? []);
}

const Identified = z.object({ databaseId: z.number() });
const Issue = z.object({
  number: z.number(),
  title: z.string(),
  body: z.string(),
  repository: Identified,
});
const Comment = z.object({
  author: z.object({ __typename: z.string(), login: z.string() }).nullable(),
  body: z.string(),
  createdAt: z.string(),
  isMinimized: z.boolean(),
});
const CheckRun = z.object({
  name: z.string(),
  title: z.string().nullable(),
  summary: z.string().nullable(),
});
const CheckSuite = z.object({ app: Identified.nullable(), checkRuns: nodes(CheckRun) });
const Answer = z.object({
  repository: Identified.extend({
    pullRequest: z.object({
      closingIssuesReferences: nodes(Issue),
      comments: nodes(Comment),
      reviews: nodes(Comment),
      commits: nodes(z.object({ commit: z.object({ checkSuites: nodes(CheckSuite) }) })),
    }),
  }),
});

/** One request, where REST would take one for each part and each issue. */
export async function readPullContext(
  client: RepositoryClient,
  number: number,
  ownAppId: number | null,
): Promise<PullContext> {
  const { api, owner, repo } = client;
  // A workflow chooses whether its token reads issues and checks, whereas an App always should.
  const tolerated = ownAppId === null ? ["FORBIDDEN"] : [];
  const { data } = await sendQuery(api, QUERY, { owner, repo, number }, tolerated);
  const repository = Answer.safeParse(data).data?.repository;
  if (!repository) throw new Fault("upstream", "GitHub did not find the pull request.");
  const { closingIssuesReferences, comments, reviews, commits } = repository.pullRequest;
  return {
    issues: closingIssuesReferences
      .filter((issue) => issue.repository.databaseId === repository.databaseId)
      .map((issue) => ({ number: issue.number, title: issue.title, body: issue.body })),
    discussion: [...comments, ...reviews]
      .filter(
        ({ author, body, isMinimized }) =>
          author?.__typename !== "Bot" && !isMinimized && body.trim(),
      )
      .sort((a, b) => a.createdAt.localeCompare(b.createdAt))
      .map(({ author, body }) => ({ author: author?.login ?? "ghost", body })),
    failedChecks: commits
      .flatMap(({ commit }) => commit.checkSuites)
      .filter(({ app }) => app?.databaseId !== ownAppId)
      .flatMap(({ checkRuns }) => checkRuns)
      .map(({ name, title, summary }) => ({
        name,
        summary: [title, summary].filter(Boolean).join("\n"),
      })),
  };
}
