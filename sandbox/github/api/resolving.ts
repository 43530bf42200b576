import { resolveThread, unresolveThread } from "../actions/comments.ts";
import { fullName } from "../hub.ts";
import { found } from "../refusal.ts";
import { nodeId } from "../shapes/accounts.ts";
import { BOT } from "../store.ts";
import { authorize } from "./access.ts";
import type { Call } from "./call.ts";

export const RESOLVING_SCHEMA = `
  input ResolveReviewThreadInput { threadId: ID! }
  input UnresolveReviewThreadInput { threadId: ID! }
  type ResolvedThread { id: ID!, isResolved: Boolean! }
  type ReviewThreadPayload { thread: ResolvedThread }
  type Mutation {
    resolveReviewThread(input: ResolveReviewThreadInput!): ReviewThreadPayload
    unresolveReviewThread(input: UnresolveReviewThreadInput!): ReviewThreadPayload
  }
`;

interface Arguments {
  input: { threadId: string };
}

/** GitHub refuses both without Contents write, although no content changes. */
function setResolved(call: Call, id: string, isResolved: boolean): object {
  const { hub } = call;
  const threads = hub.state.repositories.flatMap((repo) =>
    repo.pulls.flatMap(({ reviewComments }) => reviewComments.map((first) => ({ repo, first }))),
  );
  const { repo, first } = found(
    threads.find((each) => each.first.inReplyTo === null && nodeId("PRRT", each.first.id) === id),
    `Could not resolve to a node with the global id of '${id}'`,
  );
  authorize(call, repo, "pull_requests", "write");
  authorize(call, repo, "contents", "write");
  const act = isResolved ? resolveThread : unresolveThread;
  act(hub, { repo: fullName(repo), commentId: first.id, user: BOT });
  return { thread: { id, isResolved } };
}

export function resolvingMutations(call: Call): Record<string, (args: Arguments) => object> {
  return {
    resolveReviewThread: ({ input }) => setResolved(call, input.threadId, true),
    unresolveReviewThread: ({ input }) => setResolved(call, input.threadId, false),
  };
}
