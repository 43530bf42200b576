import { Buffer } from "node:buffer";
import { deflateRawSync, inflateRawSync } from "node:zlib";

import { and, desc, eq, getTableColumns, isNotNull, isNull, sql } from "drizzle-orm";

import { type Database, inList, type Statement } from "../../platform/database.ts";
import type { PullKey } from "../../pulls/run-message.ts";
import { type Assessment, viewFrom } from "./filter.ts";
import { decodeMemory, emptyMemory, encodeMemory, type PreferenceMemory } from "./memory.ts";
import type { PreferenceView } from "./score.ts";
import { preferenceExamples as examples, preferenceMemories as memories } from "./tables.ts";

export type FilterRecord = Omit<typeof memories.$inferSelect, "packed">;

/** Bounds a review's memory. The repositories left out were trained longest ago, and faded most. */
const MOST_OTHERS = 50;

/** A memory is stored as text, because D1 hands a blob back as a list of numbers. */
export function pack(memory: PreferenceMemory): string {
  return Buffer.from(deflateRawSync(encodeMemory(memory), { level: 1 })).toString("base64");
}

export function unpack(packed: string | null | undefined): PreferenceMemory {
  return packed ? decodeMemory(inflateRawSync(Buffer.from(packed, "base64"))) : emptyMemory();
}

/** `otherIds` are the repositories that this one may learn from. */
export async function loadView(
  db: Database,
  repositoryId: number,
  otherIds: readonly number[],
): Promise<PreferenceView> {
  const { packed, step } = memories;
  const [[own], others] = await db.batch([
    db.select({ packed }).from(memories).where(eq(memories.repositoryId, repositoryId)),
    db
      .select({ packed })
      .from(memories)
      .where(and(inList(memories.repositoryId, otherIds), isNotNull(packed)))
      .orderBy(desc(step))
      .limit(MOST_OTHERS),
  ]);
  return viewFrom(
    unpack(own?.packed),
    others.map((row) => unpack(row.packed)),
  );
}

/** A score counts only if it came before the decision, so a decided finding keeps the one it has. */
export function keepAssessment(
  db: Database,
  { repositoryId, number: pullNumber }: PullKey,
  findingId: string,
  assessment: Assessment,
): Statement {
  return db
    .insert(examples)
    .values({ findingId, repositoryId, pullNumber, assessment })
    .onConflictDoUpdate({
      target: examples.findingId,
      set: { assessment },
      setWhere: isNull(examples.finding),
    });
}

export function noteReview(
  db: Database,
  repositoryId: number,
  { isHiding, hidden }: Pick<FilterRecord, "isHiding" | "hidden">,
): Statement {
  return db
    .insert(memories)
    .values({ repositoryId, isHiding, hidden })
    .onConflictDoUpdate({
      target: memories.repositoryId,
      set: { isHiding, hidden: sql`${memories.hidden} + ${hidden}` },
    });
}

export function filterRecords(
  db: Database,
  repositoryIds: readonly number[],
): Promise<FilterRecord[]> {
  const { packed: _packed, ...columns } = getTableColumns(memories);
  return db.select(columns).from(memories).where(inList(memories.repositoryId, repositoryIds));
}
