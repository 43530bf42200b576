import type { Install } from "../../install/install.ts";
import { repositoryById } from "../../install/repositories/store.ts";
import { loadSettings } from "../../install/settings/store.ts";
import { Fault } from "../../platform/fault.ts";
import { HOUR } from "../../platform/time.ts";
import { openJournal } from "../../pulls/runs/journal.ts";
import { draftModel } from "../../spend/draft-model.ts";
import { learnFromMisses } from "../misses/learn.ts";
import { askingOnce } from "./ask.ts";
import { dueForDrafting } from "./draft-turns.ts";
import { learnFromFalsePositives } from "./false-positives.ts";
import { retireContradicted } from "./live-record.ts";
import { dueForRetry, progressOf, saveProgress } from "./progress.ts";
import { learnFromRejections } from "./rejections.ts";
import { type LearnMessage, requestLearning } from "./request.ts";
import type { LearningJob } from "./team.ts";

/** A job that was admitted and then refused a call would be refused again at the next tick. */
const PAUSE_AFTER_REFUSED_CALL = HOUR;

/** The learning job. Each step looks whether it has enough that is new, and else spends nothing. */
export async function learn(install: Install, message: LearnMessage): Promise<void> {
  const { db, env, variables, log } = install;
  const { repositoryId, requestId } = message;
  const repository = await repositoryById(db, repositoryId);
  if (!repository || repository.removedAt !== null) return;
  const settings = await loadSettings(db, variables);
  let pause = 0;

  const job: LearningJob = {
    install,
    settings,
    repository,
    requestId,
    metered: (work) =>
      draftModel(
        { env, settings, kind: "draft", userId: null, repositoryId, runId: requestId },
        async (model) => {
          pause = PAUSE_AFTER_REFUSED_CALL;
          const { round } = await progressOf(db, repositoryId);
          const journal = await openJournal(env.BUCKET, `learning-${repositoryId}-${round}`);
          return work(askingOnce(model, settings.models, journal));
        },
      ).catch((error: unknown) => {
        if (!(error instanceof Fault && error.code === "upstream") || error.retryable) throw error;
        // The same question would be paid for and fail again, so the step waits for new evidence.
        log.error("learning.unanswered", error, { repositoryId });
        return null;
      }),
  };

  await retireContradicted(db, repositoryId);
  await learnFromFalsePositives(job);
  try {
    await learnFromMisses(job);
    await learnFromRejections(job);
    await saveProgress(db, repositoryId, { retryAt: null });
  } catch (error) {
    if (!(error instanceof Fault && error.code === "over_budget")) throw error;
    log.warn("learning.refused", { repositoryId });
    await saveProgress(db, repositoryId, { retryAt: Date.now() + pause });
  }
}

/** For cron: what came too soon after a drafting, or met a spending cap, is not forgotten. */
export async function resumeLearning(install: Install, now: number): Promise<void> {
  const due = await Promise.all([dueForDrafting(install.db, now), dueForRetry(install.db, now)]);
  for (const repositoryId of new Set(due.flat())) await requestLearning(install, repositoryId);
}
