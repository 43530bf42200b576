import { learningLabel } from "../../contract/learning.ts";
import type { Settings } from "../../contract/settings.ts";
import type { Install } from "../../install/install.ts";
import type { Database } from "../../platform/database.ts";
import { digest } from "../../platform/text/digest.ts";
import { sharingRepositories } from "../decisions/memory-sources.ts";
import { checkedText, type Learning } from "../learnings/learning.ts";
import { learningsByKeys } from "../learnings/queries.ts";
import { createLearning, suspendLearning } from "../learnings/store.ts";
import { type Lesson, lessonsOf, type Sharing, WINDOW } from "./lessons.ts";
import { outcomesOnPaths } from "./store.ts";

const OUTCOMES_PER_PATH = 100;
/** Keeps one call within a Worker's queries. The rest wait for the next. */
const MAX_CREATED = 50;
const PATHS_AT_ONCE = 100;

function keyFor({ subject }: Lesson, kind: Lesson["kind"], reach: string | number): string {
  return `outcomes:${digest(subject, kind, String(reach))}`;
}

function keyOf(lesson: Lesson, { open }: Sharing): string {
  const { kind, level, origins } = lesson;
  if (level === "repository") return keyFor(lesson, kind, origins.join());
  return keyFor(lesson, kind, origins.every((id) => open.has(id)) ? "public" : "private");
}

/** Every key under which this subject may have been learned before, at any level. */
function relatedKeys(lesson: Lesson, kind: Lesson["kind"]): string[] {
  return ["public", "private", ...lesson.origins].map((reach) => keyFor(lesson, kind, reach));
}

function opposite({ kind }: Lesson): Lesson["kind"] {
  return kind === "avoid" ? "prefer" : "avoid";
}

/** What someone turned off or deleted does not come back at another level. */
function settles(earlier: Learning, { level, origins }: Lesson): boolean {
  const isShared = earlier.origins.some((id) => origins.includes(id));
  const isStopped = earlier.state === "off" || earlier.state === "deleted";
  return isShared && (isStopped || (level === "repository" && earlier.origins.length === 1));
}

async function learn(
  db: Database,
  lesson: Lesson,
  key: string,
  known: Map<string, Learning>,
): Promise<Learning | null> {
  const related = (kind: Lesson["kind"]): Learning[] =>
    relatedKeys(lesson, kind).flatMap((each) => known.get(each) ?? []);
  if (known.has(key) || related(lesson.kind).some((each) => settles(each, lesson))) return null;

  const { kind, level, scope, origins } = lesson;
  const text = checkedText(lesson.text);
  const fields = { key, kind, level, scope, text, origins, source: "outcome_aggregate" } as const;
  const { learning, isNew } = await createLearning(db, fields);
  for (const { id, state, origins: from } of related(opposite(lesson))) {
    if (state !== "active" || !from.every((each) => origins.includes(each))) continue;
    const reason = `Later outcomes say the opposite: see ${learningLabel(learning.id)}.`;
    await suspendLearning(db, id, { reason, key });
  }
  return isNew ? learning : null;
}

async function readSharing(db: Database, settings: Settings): Promise<Sharing> {
  const { shared, open } = await sharingRepositories(db, settings);
  return { shared: new Set(shared.map(({ id }) => id)), open: new Set(open.map(({ id }) => id)) };
}

/** Weighs the recent outcomes on these paths, and returns the learnings that are new. */
export async function consolidate(
  { db, log }: Install,
  settings: Settings,
  paths: readonly string[],
): Promise<Learning[]> {
  const distinct = [...new Set(paths)];
  if (distinct.length === 0) return [];
  const sharing = await readSharing(db, settings);
  const window = { since: Date.now() - WINDOW, each: OUTCOMES_PER_PATH };
  const created: Learning[] = [];
  for (let start = 0; start < distinct.length; start += PATHS_AT_ONCE) {
    const some = distinct.slice(start, start + PATHS_AT_ONCE);
    const lessons = lessonsOf(await outcomesOnPaths(db, some, window), sharing);
    const keys = lessons.flatMap((each) => [
      ...relatedKeys(each, "avoid"),
      ...relatedKeys(each, "prefer"),
    ]);
    const known = await learningsByKeys(db, keys);
    for (const lesson of lessons) {
      if (created.length === MAX_CREATED) return created;
      const learning = await learn(db, lesson, keyOf(lesson, sharing), known);
      if (!learning) continue;
      created.push(learning);
      log.info("learning.consolidated", { learning: learning.id });
    }
  }
  return created;
}
