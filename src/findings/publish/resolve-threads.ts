import { unlessDryRun } from "../../github/dry-run.ts";
import { listReviewThreads, mayResolveThreads, setThreadResolved } from "../../github/threads.ts";
import type { PullScope } from "../../pulls/scope.ts";
import type { Finding } from "../store.ts";

/**
 * Folds away the threads of fixed findings, or unfolds those of findings that are back. A thread
 * that someone else opened is theirs to resolve. This is a courtesy, so its failure costs no post.
 */
export async function setThreadsResolved(
  { install: { github }, repository, number, log }: PullScope,
  findings: readonly Pick<Finding, "threadId" | "replyTo">[],
  isResolved: boolean,
): Promise<void> {
  const own = findings.flatMap(({ threadId, replyTo }) =>
    threadId === null || threadId === replyTo ? [] : threadId,
  );
  try {
    if (own.length === 0 || !(await mayResolveThreads(github, repository.installationId))) {
      return;
    }
    // The permission may be newer than the token in hand.
    github.forgetToken(repository.installationId);
    const client = github.repository(repository);
    for (const thread of await listReviewThreads(client, number)) {
      if (!own.includes(thread.id) || thread.isResolved === isResolved) continue;
      await unlessDryRun(setThreadResolved(client, thread, isResolved));
    }
  } catch (error) {
    log.error("threads.unresolved", error);
  }
}
