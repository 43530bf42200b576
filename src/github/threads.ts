import { z } from "zod";

import type { GitHubApp, RepositoryClient } from "./app.ts";
import { queryGraph, sendQuery } from "./graphql.ts";

export interface ReviewThread {
  nodeId: string;
  /** The id of its first comment. */
  id: number;
  isResolved: boolean;
}

const THREADS = `
  query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequest(number: $number) {
        reviewThreads(first: 100, after: $after) {
          pageInfo { hasNextPage endCursor }
          nodes { id isResolved comments(first: 1) { nodes { fullDatabaseId } } }
        }
      }
    }
  }`;

const Thread = z.object({
  id: z.string(),
  isResolved: z.boolean(),
  comments: z.object({ nodes: z.array(z.object({ fullDatabaseId: z.coerce.number() })) }),
});

const Page = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(Thread),
});

const Answer = z.object({
  repository: z.object({ pullRequest: z.object({ reviewThreads: Page }) }),
});

/** GitHub asks for Contents write to resolve a thread, although no content changes. */
export async function mayResolveThreads(
  github: GitHubApp,
  installationId: number,
): Promise<boolean> {
  const { data } = await github
    .asApp()
    .request("GET /app/installations/{installation_id}", { installation_id: installationId });
  return data.permissions.contents === "write";
}

export async function listReviewThreads(
  client: RepositoryClient,
  number: number,
): Promise<ReviewThread[]> {
  const threads: ReviewThread[] = [];
  let after: string | null = null;
  do {
    const { data } = await queryGraph(client, THREADS, { number, after });
    const { nodes, pageInfo }: z.infer<typeof Page> =
      Answer.parse(data).repository.pullRequest.reviewThreads;
    for (const { id: nodeId, isResolved, comments } of nodes) {
      threads.push(...comments.nodes.map(({ fullDatabaseId: id }) => ({ nodeId, id, isResolved })));
    }
    after = pageInfo.hasNextPage ? pageInfo.endCursor : null;
  } while (after !== null);
  return threads;
}

export async function setThreadResolved(
  { api }: RepositoryClient,
  { nodeId }: ReviewThread,
  isResolved: boolean,
): Promise<void> {
  const mutation = isResolved ? "resolveReviewThread" : "unresolveReviewThread";
  const query = `mutation ($nodeId: ID!) { ${mutation}(input: { threadId: $nodeId }) { thread { id } } }`;
  await sendQuery(api, query, { nodeId });
}
