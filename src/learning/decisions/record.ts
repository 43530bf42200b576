import type { Install } from "../../install/install.ts";
import { isKeyTaken, untilUncontended } from "../../platform/contention.ts";
import { commit, type Statement } from "../../platform/database.ts";
import { skillsOfRuns } from "../../pulls/runs/store.ts";
import { isAnyMatched } from "../distil/live-record.ts";
import { requestLearning } from "../distil/request.ts";
import { queueExample, trainFilter } from "../preference/train.ts";
import type { Decision, NewDecision } from "./decision.ts";
import { type Appending, prepareAppend } from "./log.ts";

async function withSkills({ db }: Install, all: readonly NewDecision[]): Promise<NewDecision[]> {
  const runIds = all.flatMap(({ runId, skill }) => (runId && skill === undefined ? runId : []));
  if (runIds.length === 0) return [...all];
  const skills = await skillsOfRuns(db, runIds);
  return all.map((each) => ({
    ...each,
    skill: each.skill ?? skills.get(each.runId ?? "") ?? null,
  }));
}

/** An example that fails here stays due, and is taught with the repository's next one. */
async function train({ db, log }: Install, moved: Appending["moved"]): Promise<void> {
  for (const repository of new Set(moved.map(({ decision }) => decision.repositoryId))) {
    await trainFilter(db, repository).catch((error: unknown) => {
      log.error("preference.failed", error, { repository });
    });
  }
}

/** A rejection with a reason may make a distillation due, and a kept audit may retire a learning. */
async function wakeLearning(install: Install, { added, moved }: Appending): Promise<void> {
  const rejections = added.filter(
    ({ kind, reason, note }) => (kind === "down" || kind === "dropped") && (reason || note),
  );
  const kept = moved.flatMap(({ decision, standing }) => (standing === "dropped" ? [] : decision));
  const isTested = await isAnyMatched(
    install.db,
    kept.flatMap(({ findingId }) => findingId ?? []),
  );
  const causes = isTested ? [...rejections, ...kept] : rejections;
  for (const repositoryId of new Set(causes.map((decision) => decision.repositoryId))) {
    await requestLearning(install, repositoryId);
  }
}

/**
 * The one way into the log. Decisions, standings, totals and `alsoCommit` go in one batch.
 * `alsoCommit` runs even when every decision is a repeat. Returns the decisions that were new.
 */
export async function recordDecisions(
  install: Install,
  decisions: readonly NewDecision[],
  alsoCommit: readonly Statement[] = [],
): Promise<Decision[]> {
  const { db } = install;
  const incoming = await withSkills(install, decisions);
  const appended = await untilUncontended(async () => {
    const append = await prepareAppend(db, incoming);
    const examples = append.moved.map(({ decision, standing }) =>
      queueExample(db, decision, standing),
    );
    try {
      await commit(db, [...append.statements, ...examples, ...alsoCommit]);
      return append;
    } catch (error) {
      if (isKeyTaken(error, "decisions")) return null;
      throw error;
    }
  });
  await train(install, appended.moved);
  // A restore brings its learnings along. A message that is lost is made good by the next one.
  if (incoming.every(({ restoredId }) => restoredId === undefined)) {
    await wakeLearning(install, appended).catch((error: unknown) => {
      install.log.error("learning.unrequested", error);
    });
  }
  return appended.added;
}
