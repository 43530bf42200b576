import { and, eq, max } from "drizzle-orm";

import { MAX_RULES, NoteKind } from "../../contract/guidance.ts";
import { isKeyTaken, untilUncontended } from "../../platform/contention.ts";
import { commit, type Database, inList, type Statement } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import { knowledgeRevisions, notes, rules } from "../tables.ts";
import { changesBetween, type Entries, type EntryChange, isSameRule } from "./entries.ts";

/** In place of a repository's id, for the rules that hold in all of them. */
export const INSTALL_WIDE = 0;

export interface Knowledge extends Entries {
  /** 0 until the first change. */
  revision: number;
}

export async function readKnowledge(db: Database, repositoryId: number): Promise<Knowledge> {
  // One batch, so that the revision is that of these very rows.
  const [ruleRows, noteRows, [latest]] = await db.batch([
    db
      .select({ id: rules.id, name: rules.name, text: rules.text, enabled: rules.enabled })
      .from(rules)
      .where(eq(rules.repositoryId, repositoryId))
      .orderBy(rules.position),
    db
      .select({ kind: notes.kind, text: notes.text })
      .from(notes)
      .where(eq(notes.repositoryId, repositoryId)),
    db
      .select({ revision: max(knowledgeRevisions.revision) })
      .from(knowledgeRevisions)
      .where(eq(knowledgeRevisions.repositoryId, repositoryId)),
  ]);
  const ordered = NoteKind.options.flatMap((kind) => noteRows.filter((note) => note.kind === kind));
  return { rules: ruleRows, notes: ordered, revision: latest?.revision ?? 0 };
}

function ruleWrites(
  db: Database,
  repositoryId: number,
  before: Entries,
  after: Entries,
): Statement[] {
  const gone = before.rules.filter(({ id }) => !after.rules.some((rule) => rule.id === id));
  const ids = gone.map(({ id }) => id);
  const upserts = after.rules.flatMap((rule, position) => {
    const known = before.rules[position];
    if (known?.id === rule.id && isSameRule(known, rule)) return [];
    const row = { ...rule, repositoryId, position };
    return [db.insert(rules).values(row).onConflictDoUpdate({ target: rules.id, set: row })];
  });
  return ids.length > 0 ? [db.delete(rules).where(inList(rules.id, ids)), ...upserts] : upserts;
}

function noteWrites(
  db: Database,
  repositoryId: number,
  before: Entries,
  after: Entries,
): Statement[] {
  return NoteKind.options.flatMap((kind): Statement[] => {
    const [old, text] = [before, after].map((it) => it.notes.find((n) => n.kind === kind)?.text);
    if (old === text) return [];
    if (text === undefined) {
      return [
        db.delete(notes).where(and(eq(notes.repositoryId, repositoryId), eq(notes.kind, kind))),
      ];
    }
    const replace = { target: [notes.repositoryId, notes.kind], set: { text } };
    return [db.insert(notes).values({ repositoryId, kind, text }).onConflictDoUpdate(replace)];
  });
}

/**
 * The one way to change rules and notes. `edit` is called again if another change came first, and
 * may throw to refuse. `record` gives the statement to commit with each change.
 */
export function changeKnowledge(
  db: Database,
  repositoryId: number,
  edit: (current: Knowledge) => Entries,
  record?: (change: EntryChange) => Statement,
): Promise<Knowledge> {
  return untilUncontended(async () => {
    const before = await readKnowledge(db, repositoryId);
    const after = edit(before);
    if (after.rules.length > MAX_RULES) {
      throw new Fault("invalid", `There can be at most ${MAX_RULES} rules. Delete or merge some.`);
    }
    const writes = [ruleWrites, noteWrites].flatMap((of) => of(db, repositoryId, before, after));
    if (writes.length === 0) return before;
    const revision = before.revision + 1;
    const claim = db.insert(knowledgeRevisions).values({ repositoryId, revision });
    const records = record ? changesBetween(before, after).map(record) : [];
    try {
      await commit(db, [claim, ...writes, ...records]);
      return { rules: after.rules, notes: after.notes, revision };
    } catch (error) {
      if (isKeyTaken(error, "knowledge_revisions")) return null;
      throw error;
    }
  });
}
