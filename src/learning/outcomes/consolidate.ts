import { learningLabel } from "../../contract/learning.ts";
import type { Settings } from "../../contract/settings.ts";
import type { Install } from "../../install/install.ts";
import type { Database } from "../../platform/database.ts";
import { digest } from "../../platform/text/digest.ts";
import { sharingRepositories } from "../decisions/memory-sources.ts";
import { writeLearning } from "../distil/writer.ts";
import type { Learning } from "../learnings/learning.ts";
import { learningsByKeys } from "../learnings/queries.ts";
import { suspendLearning } from "../learnings/store.ts";
import { type OutcomePattern, patternsOf, type Sharing, WINDOW } from "./patterns.ts";
import { outcomesOnPaths } from "./store.ts";

const OUTCOMES_PER_PATH = 100;
/** Keeps one call within a Worker's queries. The rest wait for the next. */
const MAX_CREATED = 50;
const PATHS_AT_ONCE = 100;

function keyFor(
  { subject }: OutcomePattern,
  kind: OutcomePattern["kind"],
  reach: string | number,
): string {
  return `outcomes:${digest(subject, kind, String(reach))}`;
}

function keyOf(pattern: OutcomePattern, { open }: Sharing): string {
  const { kind, level, origins } = pattern;
  if (level === "repository") return keyFor(pattern, kind, origins.join());
  return keyFor(pattern, kind, origins.every((id) => open.has(id)) ? "public" : "private");
}

/** Every key under which this subject may have been learned before, at any level. */
function relatedKeys(pattern: OutcomePattern, kind: OutcomePattern["kind"]): string[] {
  return ["public", "private", ...pattern.origins].map((reach) => keyFor(pattern, kind, reach));
}

function opposite({ kind }: OutcomePattern): OutcomePattern["kind"] {
  return kind === "avoid" ? "prefer" : "avoid";
}

/** What someone turned off or deleted does not come back at another level. */
function settles(earlier: Learning, { level, origins }: OutcomePattern): boolean {
  const isShared = earlier.origins.some((id) => origins.includes(id));
  const isStopped = earlier.state === "off" || earlier.state === "deleted";
  return isShared && (isStopped || (level === "repository" && earlier.origins.length === 1));
}

async function learn(
  install: Install,
  pattern: OutcomePattern,
  key: string,
  known: Map<string, Learning>,
): Promise<Learning | null> {
  const related = (kind: OutcomePattern["kind"]): Learning[] =>
    relatedKeys(pattern, kind).flatMap((each) => known.get(each) ?? []);
  if (known.has(key) || related(pattern.kind).some((each) => settles(each, pattern))) return null;

  const { kind, level, scope, text, origins } = pattern;
  const fields = { key, kind, level, scope, text, origins, source: "outcome_aggregate" } as const;
  const learning = await writeLearning(install, fields);
  if (!learning) return null;
  for (const { id, state, origins: from } of related(opposite(pattern))) {
    if (state !== "active" || !from.every((each) => origins.includes(each))) continue;
    const reason = `Later outcomes say the opposite: see ${learningLabel(learning.id)}.`;
    await suspendLearning(install.db, id, { reason, key });
  }
  return learning;
}

async function readSharing(db: Database, settings: Settings): Promise<Sharing> {
  const { shared, open } = await sharingRepositories(db, settings);
  return { shared: new Set(shared.map(({ id }) => id)), open: new Set(open.map(({ id }) => id)) };
}

/** Weighs the recent outcomes on these paths, and returns the learnings that are new. */
export async function consolidate(
  install: Install,
  settings: Settings,
  paths: readonly string[],
): Promise<Learning[]> {
  const { db } = install;
  const distinct = [...new Set(paths)];
  if (distinct.length === 0) return [];
  const sharing = await readSharing(db, settings);
  const window = { since: Date.now() - WINDOW, each: OUTCOMES_PER_PATH };
  const created: Learning[] = [];
  for (let start = 0; start < distinct.length; start += PATHS_AT_ONCE) {
    const some = distinct.slice(start, start + PATHS_AT_ONCE);
    const patterns = patternsOf(await outcomesOnPaths(db, some, window), sharing);
    const keys = patterns.flatMap((each) => [
      ...relatedKeys(each, "avoid"),
      ...relatedKeys(each, "prefer"),
    ]);
    const known = await learningsByKeys(db, keys);
    for (const pattern of patterns) {
      if (created.length === MAX_CREATED) return created;
      const learning = await learn(install, pattern, keyOf(pattern, sharing), known);
      if (learning) created.push(learning);
    }
  }
  return created;
}
