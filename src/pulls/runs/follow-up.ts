import type { Database, Statement } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { digest } from "../../platform/text/digest.ts";
import { type Run, runById } from "./store.ts";
import { runs } from "./tables.ts";

const SUMMARY = {
  assessment: "A person brought back what this round had left out.",
  explainer: "",
  analysis: "",
};

function followUp(run: Run, id: string, isDry: boolean): typeof runs.$inferInsert {
  const { repositoryId, number, round, headSha, baseRef, reviewedSince, skill, output } = run;
  if (output?.verb !== "review") throw new Fault("conflict", "Its run stored no review.");
  return {
    id,
    repositoryId,
    number,
    verb: "review",
    cause: "request",
    status: "staged",
    round,
    headSha,
    baseRef,
    reviewedSince,
    skill,
    skillRevision: run.skillRevision,
    output: { ...output, summary: SUMMARY, banners: [], footnotes: [] },
    isDry,
    // Beside the run that it continues, so that it does not pass for a newer review.
    createdAt: run.createdAt + 1,
    finishedAt: Date.now(),
  };
}

/**
 * A staged run that can offer one of this run's findings. A run posts once, so one that has posted
 * gets a follow-up in the same round, which calls no model.
 */
export async function stagedRunFor(
  db: Database,
  runId: string,
  isDry: boolean,
): Promise<{ id: string; statements: Statement[] }> {
  let run = await runById(db, runId);
  if (!run) throw new Fault("not_found", "No such run.");
  while (run.status !== "staged") {
    const id = digest(run.id, "follow-up");
    const next = await runById(db, id);
    if (!next) {
      const insert = db
        .insert(runs)
        .values(followUp(run, id, isDry))
        .onConflictDoNothing();
      return { id, statements: [insert] };
    }
    run = next;
  }
  return { id: run.id, statements: [] };
}
