import { type Decided, latestDecided } from "../decisions/decided.ts";
import { uncoveredByRules } from "../suggestions/promotions.ts";
import { distil } from "./distil.ts";
import { alreadyDrafted } from "./draft-turns.ts";
import {
  DECISIONS_READ,
  isReasonedRejection,
  type PastDecision,
  REJECTIONS_PER_DISTILLATION,
} from "./evidence.ts";
import { progressOf, saveProgress } from "./progress.ts";
import { blockingSeverities, knownLearnings, type LearningJob } from "./team.ts";
import { storeDistillation } from "./writer.ts";

const REJECTIONS_COUNTED = 300;

function pastDecision(decided: Decided): PastDecision {
  const { findingId: id, findingNumber: number, pullNumber, gist: title, standing } = decided;
  const { path, severity, category, body, reason, note } = decided;
  const finding = { id, pullNumber, number, path, severity, category, title, body };
  return { ...finding, isRejected: standing === "dropped", reason, note };
}

/** Oldest first, without the rejections that a rule or a drafted learning already answers. */
async function openDecisions({ install, repository }: LearningJob): Promise<PastDecision[]> {
  const where = await uncoveredByRules(install, repository.id);
  const query = { limit: DECISIONS_READ, withProtected: false, where };
  const decisions = (await latestDecided(install.db, [repository.id], query)).map(pastDecision);
  const rejected = decisions.filter(({ isRejected }) => isRejected).map(({ id }) => id);
  const drafted = await alreadyDrafted(install.db, rejected);
  return decisions.filter(({ id }) => !drafted.has(id)).reverse();
}

/** Distils the repository's decisions, if enough rejections with a reason are new. */
export async function learnFromRejections(job: LearningJob): Promise<void> {
  const { install, repository } = job;
  const { db } = install;
  const query = { limit: REJECTIONS_COUNTED, only: "dropped", withProtected: false } as const;
  const [{ round, rejectionsRead }, latest] = await Promise.all([
    progressOf(db, repository.id),
    latestDecided(db, [repository.id], query),
  ]);
  const reasoned = new Set(
    latest.map(pastDecision).flatMap((each) => (isReasonedRejection(each) ? each.id : [])),
  );
  if (reasoned.difference(new Set(rejectionsRead)).size < REJECTIONS_PER_DISTILLATION) return;

  const [decisions, learnings, blockOn] = await Promise.all([
    openDecisions(job),
    knownLearnings(db, repository.id),
    blockingSeverities(job),
  ]);
  const result = await job.metered((ask) => distil(ask, { decisions, learnings, blockOn, round }));
  if (result) await storeDistillation(install, repository.id, result);
  await saveProgress(db, repository.id, { round: round + 1, rejectionsRead: [...reasoned] });
}
