import { and, eq, inArray } from "drizzle-orm";

import { compareSeverity, type Severity } from "../../contract/vocabulary.ts";
import { findings } from "../../findings/tables.ts";
import { type Database, inList } from "../../platform/database.ts";
import { decisions, standings } from "../decisions/tables.ts";
import type { Learning } from "../learnings/learning.ts";
import { wasUnwanted } from "../outcomes/outcome.ts";
import { WINDOW } from "../outcomes/patterns.ts";
import { outcomesOnPaths } from "../outcomes/store.ts";

// What was learned from rejections reaches no finding that is more severe than the worst of them.

const OUTCOMES_READ = 100;

async function severitiesBehind(db: Database, learning: Learning): Promise<Severity[]> {
  const { source, evidence, origins, scope, createdAt } = learning;
  if (source === "distilled") return learning.sources.map(({ severity }) => severity);
  if (source === "outcome_aggregate") {
    const window = { since: createdAt - WINDOW, each: OUTCOMES_READ };
    return (await outcomesOnPaths(db, [scope ?? ""], window))
      .filter((outcome) => origins.includes(outcome.repositoryId) && wasUnwanted(outcome))
      .flatMap(({ severity }) => severity ?? []);
  }
  if (evidence.length === 0) return [];
  const pulls = evidence.map(({ pullNumber }) => pullNumber);
  const rows = await db
    .select({ pull: findings.pullNumber, number: findings.number, severity: findings.severity })
    .from(findings)
    .where(and(inList(findings.repositoryId, origins), inList(findings.pullNumber, pulls)));
  return rows
    .filter((row) => evidence.some((e) => e.pullNumber === row.pull && e.number === row.number))
    .map(({ severity }) => severity);
}

/** By learning id, for those that were distilled, drafted or consolidated from rejected findings. */
export async function worstRejectedByLearning(
  db: Database,
  learnings: readonly Learning[],
): Promise<Map<number, Severity>> {
  const entries = await Promise.all(
    learnings.map(async (learning) => {
      const [worst] = (await severitiesBehind(db, learning)).sort(compareSeverity);
      return worst ? [[learning.id, worst] as const] : [];
    }),
  );
  return new Map(entries.flat());
}

/** The worst that these repositories have rejected, up to the `medium` that the filter stops at. */
export async function worstRejectedByTeam(
  db: Database,
  repositoryIds: number[],
): Promise<Severity> {
  async function hasRejected(severities: Severity[]): Promise<boolean> {
    const row = await db
      .select({ id: standings.findingId })
      .from(standings)
      .innerJoin(decisions, eq(decisions.id, standings.decisionId))
      .where(
        and(
          inList(standings.repositoryId, repositoryIds),
          eq(standings.standing, "dropped"),
          inArray(decisions.severity, severities),
        ),
      )
      .limit(1)
      .get();
    return row !== undefined;
  }
  if (await hasRejected(["critical", "high", "medium"])) return "medium";
  return (await hasRejected(["low"])) ? "low" : "nit";
}
