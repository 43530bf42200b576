import { z } from "zod";

import { endpoint, RepoName } from "../endpoint.ts";
import { Note, NoteKind, Rule } from "../guidance.ts";

const scope = { repo: RepoName.optional().describe("Without it, the install-wide rules") };
const id = z.string().min(1).max(100);
const editedFrom = Rule.pick({ name: true, text: true })
  .optional()
  .describe("The wording that was read. If given, any but the current one gets 409");
const warnings = z.array(z.string()).describe("What reviews now have no room for");
const OneRule = z.object({ rule: Rule, warnings });
const Notes = z.object({ notes: z.array(Note) });
const Document = z.object({ markdown: z.string() });

export const listRules = endpoint({
  method: "GET",
  path: "/rules",
  summary: "List a repository's rules, or the install-wide ones, in the order of the prompt",
  input: z.strictObject(scope),
  output: z.object({ rules: z.array(Rule) }),
});

export const addRule = endpoint({
  method: "POST",
  path: "/rules",
  summary: "Add a rule. Adding the same one twice adds it once",
  input: z.strictObject({
    ...scope,
    name: z.string(),
    text: z.string(),
    enabled: z.boolean().default(true),
  }),
  output: OneRule,
});

export const editRule = endpoint({
  method: "POST",
  path: "/rules/edit",
  summary: "Rename, reword, enable or disable a rule",
  input: z.strictObject({
    ...scope,
    id,
    name: z.string().optional(),
    text: z.string().optional(),
    enabled: z.boolean().optional(),
    editedFrom,
  }),
  output: OneRule,
});

export const deleteRule = endpoint({
  method: "POST",
  path: "/rules/delete",
  summary: "Delete a rule",
  input: z.strictObject({ ...scope, id, editedFrom }),
  output: z.object({ deleted: z.string() }),
});

export const listNotes = endpoint({
  method: "GET",
  path: "/notes",
  summary: "List a repository's notes",
  input: z.strictObject({ repo: RepoName }),
  output: Notes,
});

export const saveNote = endpoint({
  method: "POST",
  path: "/notes",
  summary: "Write a repository's note of one kind. Blank text deletes it",
  input: z.strictObject({
    repo: RepoName,
    kind: NoteKind,
    text: z.string(),
    editedFrom: z
      .string()
      .optional()
      .describe("The text that was read, or blank. Any but the current one gets 409"),
  }),
  output: Notes.extend({ warnings }),
});

export const getKnowledge = endpoint({
  method: "GET",
  path: "/knowledge",
  summary: "Read a repository's rules and notes as one Markdown document",
  input: z.strictObject({ repo: RepoName }),
  output: Document,
});

export const replaceKnowledge = endpoint({
  method: "POST",
  path: "/knowledge",
  summary: "Make a repository's rules and notes exactly what a Markdown document holds",
  input: z.strictObject({ repo: RepoName, markdown: z.string() }),
  output: Document.extend({ warnings: warnings.default([]) }),
});
