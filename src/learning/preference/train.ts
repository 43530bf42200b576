import { and, eq, max, sql } from "drizzle-orm";

import type { Standing } from "../../contract/decision.ts";
import { untilUncontended } from "../../platform/contention.ts";
import type { Database, Statement } from "../../platform/database.ts";
import type { Decision } from "../decisions/decision.ts";
import { CHARACTERS_READ } from "./features.ts";
import { preferenceFilter } from "./filter.ts";
import { learn, unlearn } from "./learn.ts";
import type { PreferenceMemory } from "./memory.ts";
import { pack, unpack } from "./store.ts";
import { preferenceExamples as examples, preferenceMemories as memories } from "./tables.ts";

type ExampleRow = typeof examples.$inferSelect;

const EXAMPLES_A_WRITE = 200;

/** For the batch that changes a standing, so that no example is lost if training is cut short. */
export function queueExample(
  db: Database,
  decision: Decision,
  standing: Standing | null,
): Statement {
  const { repositoryId, pullNumber, severity, category, path, title, at: decidedAt } = decision;
  const id = decision.findingId ?? decision.id;
  const body = decision.body.slice(0, CHARACTERS_READ);
  const finding = { id, severity, category, path, title, body };
  const outcome = standing === "edited" ? "kept" : standing;
  return db
    .insert(examples)
    .values({ findingId: id, repositoryId, pullNumber, finding, outcome, decidedAt })
    .onConflictDoUpdate({
      target: examples.findingId,
      set: { outcome, decidedAt, finding: sql`coalesce(finding, excluded.finding)` },
    });
}

/**
 * Trains on one pull request's examples. Findings that no review scored are scored first, from what
 * came before that pull request, so that an imported history builds a track record too.
 */
function learnTogether(memory: PreferenceMemory, due: ExampleRow[], latest: number): ExampleRow[] {
  const assess = preferenceFilter({ own: memory, visible: memory });
  const scored = due.map((row): ExampleRow => {
    if (row.assessment || !row.finding) return row;
    return { ...row, assessment: { score: assess(row.finding).score, choice: "show" } };
  });
  return scored.map((row) => {
    const { finding, outcome, learned, learnedStep } = row;
    const assessment = row.assessment ?? undefined;
    const step = Math.max(latest, memory.step) + 1;
    if (finding && learned && learnedStep) {
      unlearn({ finding, assessment, outcome: learned, step: learnedStep }, memory);
    }
    if (finding && outcome) learn({ finding, assessment, outcome, step }, memory);
    return { ...row, learned: outcome, learnedStep: step };
  });
}

/** Returns how many examples it taught, or null if another writer changed the memory meanwhile. */
async function trainBatch(db: Database, repositoryId: number): Promise<number | null> {
  const isOwn = eq(memories.repositoryId, repositoryId);
  const [due, [stored], [install]] = await db.batch([
    db
      .select()
      .from(examples)
      .where(and(eq(examples.repositoryId, repositoryId), sql`outcome is not learned`))
      .orderBy(examples.decidedAt)
      .limit(EXAMPLES_A_WRITE),
    db.select().from(memories).where(isOwn),
    db.select({ step: max(memories.step) }).from(memories),
  ]);
  if (due.length === 0) return 0;

  const memory = unpack(stored?.packed);
  const taught = [...Map.groupBy(due, ({ pullNumber }) => pullNumber).values()].flatMap((ofPull) =>
    learnTogether(memory, ofPull, install?.step ?? 0),
  );

  // Every write is conditional on the version, and the last one moves it: all happen, or none.
  const version = stored?.version ?? 0;
  const isUnchanged = sql`(select version from ${memories} where ${isOwn}) = ${version}`;
  const results = await db.batch([
    db.insert(memories).values({ repositoryId }).onConflictDoNothing(),
    ...taught.map(({ findingId, assessment, learned, learnedStep }) =>
      db
        .update(examples)
        .set({ assessment, learned, learnedStep })
        .where(and(eq(examples.findingId, findingId), isUnchanged)),
    ),
    db
      .update(memories)
      .set({
        version: version + 1,
        step: memory.step,
        auditsDecided: memory.audits.decided,
        auditsKept: memory.audits.kept,
        packed: pack(memory),
      })
      .where(and(isOwn, eq(memories.version, version))),
  ]);
  return results.at(-1)?.meta.changes === 1 ? due.length : null;
}

/** Has a repository's memory learn all that is due. Safe to repeat, and to run twice at once. */
export async function trainFilter(db: Database, repositoryId: number): Promise<void> {
  for (;;) {
    const taught = await untilUncontended(() => trainBatch(db, repositoryId));
    if (taught < EXAMPLES_A_WRITE) return;
  }
}
