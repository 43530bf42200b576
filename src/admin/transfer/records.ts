import { z } from "zod";

import {
  type PartName,
  RECORDS,
  type Records,
  REPOSITORY_FIELDS,
} from "../../contract/export-records.ts";
import { MAX_SKILL_CHARS } from "../../contract/guidance.ts";
import { cleanRule, noteProblem, ruleProblem } from "../../guidance/knowledge/entries.ts";
import { inlineText } from "../../guidance/library/library.ts";
import { tidy } from "../../guidance/outline.ts";
import { readProfile } from "../../guidance/profile/document.ts";
import { messageOf } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";

// The command line checks a whole export with these before it sends any, and the Worker again.

/** The name that its history is stored under. */
export function documentOf(record: Records["revisions"]): string {
  if (record.document === "team") return record.document;
  return `${record.document}:${record.document === "own" ? record.userId : record.repositoryId}`;
}

/** Every review reads these texts, so they pass the checks that saving them would. */
function checkText({ document, markdown }: Records["revisions"], context: z.RefinementCtx): void {
  if (markdown === null) return;
  const refuse = (message: string): void =>
    context.addIssue({ code: "custom", path: ["markdown"], message });
  if (document !== "profile" && markdown.length > MAX_SKILL_CHARS) {
    refuse(`a skill holds at most ${countOf(MAX_SKILL_CHARS, "character")}`);
  }
  try {
    if (document === "profile") readProfile(markdown);
  } catch (error) {
    refuse(messageOf(error));
  }
}

function refusing<Entry>(
  problemOf: (entry: Entry) => string | null,
): (entry: Entry, context: z.RefinementCtx) => void {
  return (entry, context) => {
    const problem = problemOf(entry);
    if (problem) context.addIssue(problem);
  };
}

function tidySkill(record: Records["library"]): Records["library"] {
  const references = record.references.map(({ path, text }) => ({ path, text: tidy(text) }));
  const skill = { ...record, body: tidy(record.body), references };
  return { ...skill, chars: inlineText(skill).length };
}

// An export may be edited, and editors add a last line end. Stored like that, an entry would change
// when its knowledge document is written back unchanged.
const CHECKED: { [Name in PartName]: z.ZodType<Records[Name]> } = {
  ...RECORDS.shape,
  revisions: RECORDS.shape.revisions.superRefine(checkText),
  library: RECORDS.shape.library.transform(tidySkill),
  rules: RECORDS.shape.rules
    .transform((rule) => ({ ...rule, ...cleanRule(rule) }))
    .superRefine(refusing(ruleProblem)),
  notes: RECORDS.shape.notes
    .transform((note) => ({ ...note, text: tidy(note.text) }))
    .superRefine(refusing(noteProblem)),
};

function withIds(value: unknown, idFor: (id: number) => number, isId = false): unknown {
  if (typeof value === "number" && isId) return idFor(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((item) => withIds(item, idFor, isId));
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      withIds(item, idFor, REPOSITORY_FIELDS.includes(key)),
    ]),
  );
}

/** Parses a record of `part`, and replaces each repository's id with the one that `ids` gives. */
export function recordSchema<Name extends PartName>(
  part: Name,
  ids: ReadonlyMap<number, number>,
): z.ZodType<Records[Name]> {
  return z.preprocess(
    (record, context) =>
      withIds(record, (id) => {
        if (!ids.has(id)) context.addIssue(`repository ${id} is not in the manifest`);
        return ids.get(id) ?? id;
      }),
    CHECKED[part],
  );
}
