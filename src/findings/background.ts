import { FindingContent } from "../contract/finding-content.ts";
import type { EarlierFinding, Thread } from "../engine/input.ts";
import type { ReviewComment } from "../github/pulls.ts";
import { mayBeFixed } from "./may-be-fixed.ts";
import { type Finding, isClosed } from "./store.ts";
import type { Tracked } from "./track.ts";

// What the engine is told of a pull request's earlier rounds, wherever those are kept.

export function stateOf({ status }: Finding): EarlierFinding["state"] {
  if (isClosed(status)) return "closed";
  return status === "fixed" ? "fixed" : "open";
}

export function earlierFindingsOf(
  said: readonly Tracked[],
  round: Parameters<typeof mayBeFixed>[1],
): EarlierFinding[] {
  return said.map((finding) => ({
    ...FindingContent.parse(finding),
    number: finding.number,
    state: stateOf(finding),
    needsRuling: finding.status === "open" && mayBeFixed(finding, round),
  }));
}

export function threadsOf(comments: readonly ReviewComment[]): Thread[] {
  const threads = new Map<number, Thread>();
  for (const { threadId: id, path, line, author, body } of comments) {
    const thread = threads.get(id) ?? { id, path, line, comments: [] };
    thread.comments.push({ author: author.login, body });
    threads.set(id, thread);
  }
  return [...threads.values()];
}
