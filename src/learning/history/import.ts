import type { Settings } from "../../contract/settings.ts";
import { findingsOfPull } from "../../findings/store.ts";
import type { RepositoryClient } from "../../github/app.ts";
import {
  listPastPulls,
  listPastThreads,
  type PastPull,
  type PastThread,
} from "../../github/history.ts";
import { listReviewComments } from "../../github/pulls.ts";
import type { User } from "../../github/user.ts";
import { isTrusted } from "../../install/access/trust.ts";
import { backoffSeconds, reasonFor } from "../../install/backoff.ts";
import { mentionHandles } from "../../install/handles.ts";
import type { Install } from "../../install/install.ts";
import { repositoryById } from "../../install/repositories/store.ts";
import { loadSettings } from "../../install/settings/store.ts";
import { commit } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { asksForRun } from "../../platform/text/mention.ts";
import { SECOND } from "../../platform/time.ts";
import { openJournal } from "../../pulls/runs/journal.ts";
import type { NewDecision } from "../decisions/decision.ts";
import { recordDecisions } from "../decisions/record.ts";
import { standingsOfFindings } from "../decisions/standings.ts";
import { withoutKnown } from "./known.ts";
import { type PastReply, readPastReplies } from "./past-replies.ts";
import { advanceProgress, type Progress, progressOf } from "./progress.ts";
import { findingIdOf, isOpenToReplies, peopleIn, threadDecision } from "./thread-decision.ts";

/** Where the import stands is in D1, so any copy of this message does the next step. */
export interface ImportMessage {
  kind: "import_history";
  repositoryId: number;
}

interface Step {
  install: Install;
  settings: Settings;
  client: RepositoryClient;
  /** GitHub is asked about each account once a step. */
  trust: Map<number, boolean>;
  progress: Progress;
}

const UNDER_WAY = { status: "running", resumesAt: null, error: null } as const;

export async function requestImportStep(
  env: Env,
  repositoryId: number,
  delaySeconds = 0,
): Promise<void> {
  const message: ImportMessage = { kind: "import_history", repositoryId };
  await env.LEARNING.send(message, { delaySeconds });
}

async function trusts({ client, settings, trust }: Step, user: User): Promise<boolean> {
  const answer = trust.get(user.id) ?? (await isTrusted(client, settings.access, user));
  trust.set(user.id, answer);
  return answer;
}

type ReplyCounts = Pick<Progress, "repliesRead" | "threadsUnread">;

/** What each thread's replies come to, by its id. One that is in the log already is not paid for. */
async function readReplies(
  step: Step,
  pull: PastPull,
  threads: readonly PastThread[],
): Promise<ReplyCounts & { replies: Map<number, PastReply | null> }> {
  const { install, client, progress } = step;
  const { repositoryId } = progress;
  const result = { replies: new Map<number, PastReply | null>(), repliesRead: 0, threadsUnread: 0 };
  if (progress.budgetMicros === 0 || threads.length === 0) return result;

  const ids = threads.map((thread) => findingIdOf(repositoryId, thread));
  const known = new Set(
    (await standingsOfFindings(install.db, ids)).map(({ findingId }) => findingId),
  );
  const handles = await mentionHandles(install);
  const comments = await listReviewComments(client, pull.number);
  const journal = await openJournal(
    install.env.BUCKET,
    `import-${repositoryId}-pull-${pull.number}`,
  );
  const reader = { ...step, journal, isTrusted: (user: User) => trusts(step, user) };
  for (const thread of threads.filter((each) => !known.has(findingIdOf(repositoryId, each)))) {
    const replies = comments.filter(
      ({ id, threadId, body }) =>
        threadId === thread.id && id !== threadId && !asksForRun(body, handles),
    );
    const { reply, readings, isCutShort } = await readPastReplies(reader, thread, replies);
    result.replies.set(thread.id, reply);
    result.repliesRead += readings;
    if (isCutShort) result.threadsUnread += 1;
  }
  return result;
}

async function readPull(
  step: Step,
  pull: PastPull,
): Promise<ReplyCounts & { threads: number; decisions: NewDecision[] }> {
  const { install, client, trust } = step;
  const { repositoryId } = step.progress;
  const all = await listPastThreads(client, pull.number);
  if (all.length === 0) return { threads: 0, decisions: [], repliesRead: 0, threadsUnread: 0 };
  // This install's own findings reach the log as they are decided.
  const findings = await findingsOfPull(install.db, { repositoryId, number: pull.number });
  const threads = all.filter(({ id }) => !findings.some(({ commentId }) => commentId === id));
  for (const user of threads.flatMap(peopleIn)) await trusts(step, user);
  const botLogin = await client.botLogin();
  const context = {
    repositoryId,
    pull,
    botLogin,
    isTrusted: ({ id }: User) => trust.get(id) === true,
  };
  const unsettled = threads.filter((thread) => isOpenToReplies(thread, context));
  const { replies, ...counts } = await readReplies(step, pull, unsettled);
  const decisions = threads.flatMap(
    (thread) => threadDecision(thread, { ...context, reply: replies.get(thread.id) }) ?? [],
  );
  return { ...counts, threads: all.length, decisions: await withoutKnown(install.db, decisions) };
}

/** Each pull request's decisions are committed with the progress past it. True if more is left. */
async function importPage(step: Step): Promise<boolean> {
  const { install, client } = step;
  const { db } = install;
  const { page, lastPull, since } = step.progress;
  const { pulls, isLast } = await listPastPulls(client, page);
  for (const pull of pulls.slice(pulls.findIndex(({ number }) => number === lastPull) + 1)) {
    if (pull.closedAt === null || pull.closedAt < since) continue;
    const { threads, decisions, repliesRead, threadsUnread } = await readPull(step, pull);
    const before = step.progress;
    const changes = {
      ...UNDER_WAY,
      lastPull: pull.number,
      pulls: before.pulls + 1,
      threads: before.threads + threads,
      imported: before.imported + decisions.length,
      repliesRead: before.repliesRead + repliesRead,
      threadsUnread: before.threadsUnread + threadsUnread,
    };
    await recordDecisions(install, decisions, [advanceProgress(db, before, changes)]);
    step.progress = { ...before, ...changes };
    // Model calls are slow, and people's replies of today wait in the same queue.
    if (repliesRead > 0) return true;
  }
  const next = isLast ? ({ status: "done" } as const) : { page: page + 1, lastPull: 0 };
  await commit(db, [advanceProgress(db, step.progress, { ...UNDER_WAY, ...next })]);
  return !isLast;
}

/** A rate limit is a wait and uses up no attempt. What a retry may mend is left to the queue. */
async function handleFailure({ install, settings, progress }: Step, error: unknown): Promise<void> {
  const { db, env } = install;
  const save = (changes: Partial<Progress>): Promise<void> =>
    commit(db, [advanceProgress(db, progress, changes)]);
  if (error instanceof Fault && error.code === "rate_limited") {
    const seconds = Math.ceil(backoffSeconds(settings, 1, error));
    await save({ status: "waiting", resumesAt: Date.now() + seconds * SECOND, error: null });
    return requestImportStep(env, progress.repositoryId, seconds);
  }
  const isFinal = error instanceof Fault && !error.retryable;
  await save({ ...UNDER_WAY, status: isFinal ? "failed" : "running", error: reasonFor(error) });
  if (!isFinal) throw error;
  install.log.error("import.failed", error, { repository: progress.repositoryId });
}

/** One page of pull requests a message, so that other jobs of the queue get their turn between. */
export async function importHistory(
  install: Install,
  { repositoryId }: ImportMessage,
): Promise<void> {
  const { db, env } = install;
  const [progress] = await progressOf(db, [repositoryId]);
  const repository = await repositoryById(db, repositoryId);
  if (!repository || !progress || progress.status === "done" || progress.status === "failed")
    return;
  const wait = (progress.resumesAt ?? 0) - Date.now();
  if (wait > 0) return requestImportStep(env, repositoryId, Math.ceil(wait / SECOND));

  const settings = await loadSettings(db, install.variables);
  const client = install.github.repository(repository);
  const step: Step = { install, settings, client, trust: new Map(), progress };
  try {
    if (await importPage(step)) await requestImportStep(env, repositoryId);
  } catch (error) {
    await handleFailure(step, error);
  }
}
