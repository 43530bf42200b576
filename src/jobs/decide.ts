import type { Decision, NewDecision } from "../decisions/decision.ts";
import { prepareAppend } from "../decisions/log.ts";
import { isKeyTaken, untilUncontended } from "../platform/contention.ts";
import { commit, type Statement } from "../platform/database.ts";
import { skillsOfRuns } from "../runs/store.ts";
import type { Install } from "./install.ts";

async function withSkills({ db }: Install, all: readonly NewDecision[]): Promise<NewDecision[]> {
  const runIds = all.flatMap(({ runId, skill }) => (runId && skill === undefined ? runId : []));
  if (runIds.length === 0) return [...all];
  const skills = await skillsOfRuns(db, runIds);
  return all.map((each) => ({
    ...each,
    skill: each.skill ?? skills.get(each.runId ?? "") ?? null,
  }));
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
  return untilUncontended(async () => {
    const { added, statements } = await prepareAppend(db, incoming);
    try {
      await commit(db, [...statements, ...alsoCommit]);
      return added;
    } catch (error) {
      if (isKeyTaken(error, "decisions")) return null;
      throw error;
    }
  });
}
