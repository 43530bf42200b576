import { z } from "zod";

import {
  findRepo,
  getAccount,
  sameName,
  submittedComments,
  threadOf,
  type PullScope,
} from "../hub.ts";
import { REACTIONS, type Reaction, type ReviewComment } from "../records.ts";
import { found, Refusal } from "../refusal.ts";
import { nodeId } from "../shapes/accounts.ts";
import { pullUrls } from "../shapes/pulls.ts";
import { BOT } from "../store.ts";
import { authorize, loginOf } from "./access.ts";
import { parseRequest, type Answer, type Call } from "./call.ts";
import { COLLABORATOR_SCHEMA, collaboratorsNode } from "./collaborators.ts";
import { GIT_OBJECT_SCHEMA, gitObjectNode } from "./git-objects.ts";
import { actorNode, connection, PAGE } from "./graph-nodes.ts";
import { PULL_CONTEXT_SCHEMA, pullContextNode } from "./pull-context.ts";
import { RESOLVING_SCHEMA, resolvingMutations } from "./resolving.ts";

const REACTION_NAMES = [
  "THUMBS_UP",
  "THUMBS_DOWN",
  "LAUGH",
  "CONFUSED",
  "HEART",
  "HOORAY",
  "ROCKET",
  "EYES",
];

/** The part of GitHub's schema that leads to review threads, git objects and collaborators. A query for anything else is refused. */
const GRAPHQL_SCHEMA = `
  scalar DateTime
  scalar BigInt
  scalar GitObjectID
  scalar URI
  enum DiffSide { LEFT RIGHT }
  enum ReactionContent { ${REACTION_NAMES.join(" ")} }
  interface Actor { login: String! }
  type User implements Actor { login: String!, databaseId: Int }
  type Bot implements Actor { login: String!, databaseId: Int }
  type Commit { oid: GitObjectID! }
  type PageInfo { hasNextPage: Boolean!, endCursor: String }
  type Query { viewer: User!, repository(owner: String!, name: String!): Repository }
  type Repository { databaseId: Int, isPrivate: Boolean!, pullRequest(number: Int!): PullRequest }
  type PullRequest { number: Int!, reviewThreads(${PAGE}): PullRequestReviewThreadConnection! }
  type PullRequestReviewThread {
    id: ID!, isResolved: Boolean!, isOutdated: Boolean!, resolvedBy: User, path: String!, diffSide: DiffSide!
    line: Int, startLine: Int, originalLine: Int, originalStartLine: Int
    comments(${PAGE}): PullRequestReviewCommentConnection!
  }
  type PullRequestReviewComment {
    id: ID!, databaseId: Int, fullDatabaseId: BigInt, author: Actor, body: String!, url: URI!
    path: String!, line: Int, originalLine: Int, diffHunk: String!, outdated: Boolean!
    commit: Commit, originalCommit: Commit, createdAt: DateTime!, updatedAt: DateTime!
    reactions(${PAGE}): ReactionConnection!
  }
  type Reaction { content: ReactionContent!, user: User, createdAt: DateTime! }
  ${["PullRequestReviewThread", "PullRequestReviewComment", "Reaction"]
    .map(
      (node) =>
        `type ${node}Connection { totalCount: Int!, pageInfo: PageInfo!, nodes: [${node}] }`,
    )
    .join("\n")}
  ${GIT_OBJECT_SCHEMA}
  ${PULL_CONTEXT_SCHEMA}
  ${COLLABORATOR_SCHEMA}
  ${RESOLVING_SCHEMA}
`;

const request = z.object({
  query: z.string(),
  variables: z.record(z.string(), z.unknown()).nullish(),
});

function reactionNode(scope: PullScope, { content, user, createdAt }: Reaction): object {
  return {
    content: REACTION_NAMES[REACTIONS.indexOf(content)],
    user: user === BOT ? null : actorNode(scope, user),
    createdAt,
  };
}

function commentNode(scope: PullScope, comment: ReviewComment): object {
  return {
    ...comment,
    id: nodeId("PRRC", comment.id),
    databaseId: comment.id,
    fullDatabaseId: String(comment.id),
    author: actorNode(scope, comment.user),
    url: `${pullUrls(scope).web}#discussion_r${comment.id}`,
    originalLine: comment.original.line,
    commit: { oid: comment.commitId },
    originalCommit: { oid: comment.original.commitId },
    reactions: connection(comment.reactions, (reaction) => reactionNode(scope, reaction)),
  };
}

function threadNode(scope: PullScope, first: ReviewComment): object {
  return {
    ...first,
    id: nodeId("PRRT", first.id),
    isResolved: first.resolvedBy !== null,
    isOutdated: first.outdated,
    resolvedBy: first.resolvedBy && actorNode(scope, first.resolvedBy),
    diffSide: first.side,
    originalLine: first.original.line,
    originalStartLine: first.original.startLine,
    comments: connection(threadOf(scope.pull, first), (comment) => commentNode(scope, comment)),
  };
}

function repositoryNode(call: Call, name: string): object {
  const { hub } = call;
  const renamed = hub.state.repositories.find(({ formerNames }) =>
    formerNames.some((former) => sameName(former, name)),
  );
  const repo = found(
    findRepo(hub, name) ?? renamed,
    `Could not resolve to a Repository with the name '${name}'.`,
  );
  authorize(call, repo, "pull_requests", "read");
  return {
    databaseId: repo.id,
    isPrivate: repo.private,
    collaborators: ({ login }: { login: string }) => collaboratorsNode(call, repo, login),
    object: ({ expression }: { expression: string }) => gitObjectNode(call, repo, expression),
    pullRequest({ number }: { number: number }): object {
      const pull = found(
        repo.pulls.find((other) => other.number === number),
        `Could not resolve to a PullRequest with the number of ${number}.`,
      );
      const firsts = submittedComments(pull).filter(({ inReplyTo }) => inReplyTo === null);
      return {
        number,
        ...pullContextNode(call, { hub, repo, pull }),
        reviewThreads: connection(firsts, (first) => threadNode({ hub, repo, pull }, first)),
      };
    },
  };
}

/** Errors come with status 200, as GitHub's do. */
export async function answerGraphql(call: Call): Promise<Answer> {
  const viewer = getAccount(call.hub, loginOf(call));
  const { query, variables } = parseRequest(request, call.body);
  // Loaded on first use, because most sandboxes never ask.
  const { buildSchema, graphql } = await import("graphql");
  const { data, errors } = await graphql({
    schema: buildSchema(GRAPHQL_SCHEMA, { assumeValid: true }),
    source: query,
    variableValues: variables,
    rootValue: {
      ...resolvingMutations(call),
      // Here alone a bot passes for a user, and keeps its `[bot]`.
      viewer: { login: viewer.login, databaseId: viewer.id },
      repository: ({ owner, name }: { owner: string; name: string }) =>
        repositoryNode(call, `${owner}/${name}`),
    },
  });
  const typed = errors?.map((error) => {
    const cause = error.originalError;
    return {
      ...error.toJSON(),
      ...(cause instanceof Refusal && { type: cause.status === 404 ? "NOT_FOUND" : "FORBIDDEN" }),
    };
  });
  return { json: { data, errors: typed } };
}
