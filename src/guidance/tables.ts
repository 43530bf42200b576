import { index, integer, primaryKey, sqliteTable, text } from "drizzle-orm/sqlite-core";

import type { LibraryFile, NoteKind, SkillSelector } from "../contract/guidance.ts";

/**
 * The history of skills and profiles. A document's highest revision is its current one, so the
 * primary key is what stops two saves from sharing a parent.
 */
export const revisions = sqliteTable(
  "revisions",
  {
    /** `team`, `own:<user id>`, `repo:<repository id>` or `profile:<repository id>` */
    document: text("document").notNull(),
    revision: integer("revision").notNull(),
    /** Of the R2 object with the text. Null when this revision cleared the document. */
    objectKey: text("object_key"),
    /** Null for what Winnow saved by itself. */
    authorId: integer("author_id"),
    authorLogin: text("author_login"),
    message: text("message").notNull(),
    savedAt: integer("saved_at").notNull(),
  },
  (table) => [primaryKey({ columns: [table.document, table.revision] })],
);

export const skillSelectors = sqliteTable("skill_selectors", {
  userId: integer("user_id").primaryKey(),
  selector: text("selector").$type<SkillSelector>().notNull(),
});

export const rules = sqliteTable(
  "rules",
  {
    id: text("id").primaryKey(),
    /** 0 for an install-wide rule. */
    repositoryId: integer("repository_id").notNull(),
    position: integer("position").notNull(),
    name: text("name").notNull(),
    text: text("text").notNull(),
    enabled: integer("enabled", { mode: "boolean" }).notNull(),
  },
  (table) => [index("rules_by_repository").on(table.repositoryId, table.position)],
);

export const notes = sqliteTable(
  "notes",
  {
    repositoryId: integer("repository_id").notNull(),
    kind: text("kind").$type<NoteKind>().notNull(),
    text: text("text").notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.kind] })],
);

/** Every change to rules or notes inserts the next revision, so of two that race, one fails whole. */
export const knowledgeRevisions = sqliteTable(
  "knowledge_revisions",
  {
    repositoryId: integer("repository_id").notNull(),
    revision: integer("revision").notNull(),
  },
  (table) => [primaryKey({ columns: [table.repositoryId, table.revision] })],
);

/** Uploaded skills. The long columns come last, so that listing never reads them. */
export const librarySkills = sqliteTable("library_skills", {
  name: text("name").primaryKey(),
  folder: text("folder").notNull(),
  chars: integer("chars").notNull(),
  oversized: text("oversized", { mode: "json" }).$type<string[]>().notNull(),
  description: text("description").notNull(),
  body: text("body").notNull(),
  references: text("reference_files", { mode: "json" }).$type<LibraryFile[]>().notNull(),
});
