import { commit, type Database } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { sharedFolder } from "../../platform/text/path-scope.ts";
import { draftModel } from "../../spend/draft-model.ts";
import type { Decision } from "../decisions/decision.ts";
import { latestVerdicts } from "../decisions/standings.ts";
import { activeLearnings } from "../learnings/queries.ts";
import { alreadyDrafted, endTurn, markDrafted, setWaiting, takeTurn } from "./draft-turns.ts";
import { draftFrom, mayShareCause } from "./shared-cause.ts";
import type { LearningJob } from "./team.ts";
import { writeLearning } from "./writer.ts";

const VERDICTS_READ = 300;

function findingIdsOf(verdicts: readonly Decision[]): string[] {
  return verdicts.flatMap(({ findingId }) => findingId ?? []);
}

async function readyToDraft(db: Database, repositoryId: number): Promise<Decision[]> {
  const falsePositives = (await latestVerdicts(db, repositoryId, VERDICTS_READ)).filter(
    ({ kind, reason, isImported }) => kind === "down" && reason === "false-positive" && !isImported,
  );
  const [used, active] = await Promise.all([
    alreadyDrafted(db, findingIdsOf(falsePositives)),
    activeLearnings(db, repositoryId),
  ]);
  for (const { id } of active.flatMap(({ sources }) => sources)) used.add(id);
  return mayShareCause(falsePositives.filter(({ findingId }) => !used.has(findingId ?? "")));
}

/** Whether a learning came of it. */
async function draft(job: LearningJob, verdicts: readonly Decision[]): Promise<boolean> {
  const { install, settings, requestId } = job;
  const { db, env } = install;
  const repositoryId = job.repository.id;
  const drafted = await draftModel(
    { env, settings, kind: "draft", userId: null, repositoryId, runId: requestId },
    (model) => draftFrom(model, settings.models, verdicts),
  );
  if (!drafted) {
    await commit(db, [endTurn(db, repositoryId)]);
    return false;
  }
  const evidence = drafted.evidence
    .flatMap(({ pullNumber, findingNumber: number }) =>
      pullNumber === null || number === null ? [] : { pullNumber, number },
    )
    .sort((a, b) => a.pullNumber - b.pullNumber || a.number - b.number);
  await writeLearning(
    install,
    {
      key: `draft:${requestId}`,
      level: "repository",
      origins: [repositoryId],
      source: "drafted",
      // Nobody has read it, so it is only ever a claim for the judge to check.
      kind: "fact",
      text: drafted.text,
      scope: sharedFolder(drafted.evidence.map(({ path }) => path)),
      evidence,
    },
    [markDrafted(db, findingIdsOf(drafted.evidence)), endTurn(db, repositoryId)],
  );
  return true;
}

/** Whether to come back after the pause. */
async function tryDrafting(job: LearningJob): Promise<boolean> {
  const { db, log } = job.install;
  const repositoryId = job.repository.id;
  const verdicts = await readyToDraft(db, repositoryId);
  if (verdicts.length === 0) return false;
  if (!(await takeTurn(db, repositoryId, job.requestId))) return true;
  try {
    const isDrafted = await draft(job, verdicts);
    log.info("learning.drafting", { repositoryId, isDrafted });
    return (await readyToDraft(db, repositoryId)).some(
      ({ id }) => isDrafted || !verdicts.some((shown) => shown.id === id),
    );
  } catch (error) {
    if (!(error instanceof Fault) || error.code !== "over_budget") throw error;
    log.warn("learning.drafting_refused", { repositoryId });
    return true;
  }
}

/** Three false positives with one cause are enough for a fact, without waiting for five. */
export async function learnFromFalsePositives(job: LearningJob): Promise<void> {
  const { db } = job.install;
  const isWaiting = await tryDrafting(job);
  await commit(db, [setWaiting(db, job.repository.id, isWaiting)]);
}
