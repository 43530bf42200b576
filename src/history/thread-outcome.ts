import type { User } from "../github/user.ts";
import type { PastPull, PastThread } from "./github.ts";

export interface ThreadOutcome {
  outcome: "kept" | "dropped";
  /** Whose reaction or resolution decided it. Null when only the code did. */
  by: User | null;
}

/** Everyone whose trust `threadOutcome` asks about. */
export function peopleIn({ author, resolvedBy, votes }: PastThread): User[] {
  return [author, resolvedBy, ...votes.map(({ user }) => user)].filter((user) => user !== null);
}

/**
 * What the team made of a past thread, or null if it shows nothing. Who wrote it is told by
 * account, never by text: a bot's comment counts only through what a trusted person did about it.
 */
export function threadOutcome(
  thread: PastThread,
  pull: Pick<PastPull, "isMerged">,
  isTrusted: (user: User) => boolean,
): ThreadOutcome | null {
  const { author, resolvedBy } = thread;
  if (!author || !(author.isBot || isTrusted(author))) return null;

  const votes = thread.votes.filter(({ user }) => user.id !== author.id && isTrusted(user));
  const latest = [...new Map(votes.map((vote) => [vote.user.id, vote])).values()];
  const down = latest.find(({ isUp }) => !isUp);
  if (down) return { outcome: "dropped", by: down.user };
  if (latest[0]) return { outcome: "kept", by: latest[0].user };

  if (!pull.isMerged) return null;
  const resolver = resolvedBy && isTrusted(resolvedBy) ? resolvedBy : null;
  // People also resolve a bot's thread just to be rid of it, and code changes for many reasons.
  const wasActedOn = author.isBot
    ? resolver !== null && thread.isOutdated
    : resolver !== null || thread.isOutdated;
  return wasActedOn ? { outcome: "kept", by: resolver } : null;
}
