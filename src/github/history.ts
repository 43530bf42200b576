import { z } from "zod";

import type { RepositoryClient } from "./app.ts";
import { type Headers, queryGraph, rateLimited } from "./graphql.ts";
import { PayloadUser, type User } from "./user.ts";

export interface PastPull {
  number: number;
  authorId: number;
  isMerged: boolean;
  /** Null while it is open. */
  closedAt: number | null;
}

export interface PastThread {
  /** The id of its first comment. */
  id: number;
  author: User | null;
  body: string;
  path: string;
  line: number | null;
  createdAt: number;
  /** The lines under it changed after it was written. */
  isOutdated: boolean;
  resolvedBy: User | null;
  /** On its first comment, oldest first. */
  votes: { user: User; isUp: boolean }[];
}

const PULLS_PER_PAGE = 25;

/** The share of each hourly allowance that is left for reviews. */
const RESERVED_SHARE = 0.2;

const THREADS = `
  query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) {
      pullRequest(number: $number) {
        reviewThreads(first: 50, after: $after) {
          pageInfo { hasNextPage endCursor }
          nodes {
            path originalLine isOutdated
            resolvedBy { __typename login databaseId }
            comments(first: 1) {
              nodes {
                fullDatabaseId body createdAt
                author { __typename login ... on User { databaseId } ... on Bot { databaseId } }
                reactions(first: 100) { nodes { content user { __typename login databaseId } } }
              }
            }
          }
        }
      }
    }
  }`;

/** GraphQL leaves `[bot]` out of a login, so only the type tells an App from a person. */
const Actor = z
  .object({ __typename: z.string(), login: z.string(), databaseId: z.number().nullish() })
  .nullable()
  .transform((actor): User | null => {
    if (!actor?.databaseId) return null;
    const { __typename: type, databaseId: id, login } = actor;
    if (type !== "Bot") return { id, login, isBot: login.endsWith("[bot]") };
    return { id, login: `${login}[bot]`, isBot: true };
  });

const Comment = z.object({
  fullDatabaseId: z.coerce.number(),
  body: z.string(),
  createdAt: z.string(),
  author: Actor,
  reactions: z.object({ nodes: z.array(z.object({ content: z.string(), user: Actor })) }),
});

const Thread = z.object({
  path: z.string(),
  originalLine: z.number().nullable(),
  isOutdated: z.boolean(),
  resolvedBy: Actor,
  comments: z.object({ nodes: z.array(Comment) }),
});

const ThreadPage = z.object({
  pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }),
  nodes: z.array(Thread),
});

const Answer = z
  .object({
    repository: z
      .object({ pullRequest: z.object({ reviewThreads: ThreadPage }).nullable() })
      .nullable(),
  })
  .nullish();

function leaveRoomForReviews(headers: Headers): void {
  const reserved = Number(headers["x-ratelimit-limit"]) * RESERVED_SHARE;
  if (Number(headers["x-ratelimit-remaining"]) < reserved)
    throw rateLimited(headers, "The rest of GitHub's hourly allowance is kept for reviews.");
}

/** Oldest first and in every state, so that a page holds the same ones whenever it is read. */
export async function listPastPulls(
  { api, owner, repo }: RepositoryClient,
  page: number,
): Promise<{ pulls: PastPull[]; isLast: boolean }> {
  const { data, headers } = await api.request("GET /repos/{owner}/{repo}/pulls", {
    owner,
    repo,
    state: "all",
    sort: "created",
    direction: "asc",
    per_page: PULLS_PER_PAGE,
    page,
  });
  leaveRoomForReviews(headers);
  const pulls = data.map(({ number, user, merged_at, closed_at }) => ({
    number,
    authorId: PayloadUser.parse(user).id,
    isMerged: merged_at !== null,
    closedAt: closed_at === null ? null : Date.parse(closed_at),
  }));
  return { pulls, isLast: pulls.length < PULLS_PER_PAGE };
}

function pastThread(thread: z.infer<typeof Thread>): PastThread[] {
  const { path, originalLine: line, isOutdated, resolvedBy } = thread;
  return thread.comments.nodes.map(({ fullDatabaseId: id, author, body, createdAt, reactions }) => {
    const votes = reactions.nodes.flatMap(({ content, user }) =>
      user && content.startsWith("THUMBS_") ? { user, isUp: content === "THUMBS_UP" } : [],
    );
    const place = { path, line, isOutdated };
    return { id, author, body, ...place, resolvedBy, votes, createdAt: Date.parse(createdAt) };
  });
}

/** Only GraphQL says who resolved a thread. */
async function threadPage(
  client: RepositoryClient,
  number: number,
  after: string | null,
): Promise<z.infer<typeof ThreadPage> | undefined> {
  const { data, headers } = await queryGraph(client, THREADS, { number, after });
  leaveRoomForReviews(headers);
  return Answer.parse(data)?.repository?.pullRequest?.reviewThreads;
}

export async function listPastThreads(
  client: RepositoryClient,
  number: number,
): Promise<PastThread[]> {
  const threads: PastThread[] = [];
  let after: string | null = null;
  do {
    const page = await threadPage(client, number, after);
    threads.push(...(page?.nodes.flatMap(pastThread) ?? []));
    after = page?.pageInfo.hasNextPage ? page.pageInfo.endCursor : null;
  } while (after !== null);
  return threads;
}
