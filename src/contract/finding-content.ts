import { z } from "zod";

import { Category, Severity } from "./vocabulary.ts";

/** Where a rule is written: a line of a file, at the commit of the base branch that was read. */
export const RuleSource = z.object({ path: z.string(), line: z.int(), commit: z.string() });
export type RuleSource = z.infer<typeof RuleSource>;

/** What a finding says and where, apart from its number and its history. */
export const FindingContent = z.object({
  path: z.string(),
  /** The first line at the head. Null for a finding about the whole file. */
  line: z.number().int().nullable(),
  /** The last line of a range. Null for a single line. */
  endLine: z.number().int().nullable(),
  /** The code on those lines, as the file has it. */
  quote: z.string(),
  severity: Severity,
  category: Category,
  title: z.string(),
  body: z.string(),
  /** Replaces the quoted lines. */
  suggestion: z.string().nullable(),
  confidence: z.number().min(0).max(1),
  rationale: z.string(),
  /** The rule that the code breaks, quoted. */
  rule: z.string().nullable(),
  /** Absent or null unless the rule was found in a file of the repository. */
  ruleSource: RuleSource.nullish(),
  /** The glob of the profile's critical path that it concerns. */
  criticalPath: z.string().nullable(),
  /** The first comment of an existing thread that it belongs in. */
  replyTo: z.number().int().nullable(),
});
export type FindingContent = z.infer<typeof FindingContent>;

export function findingLabel(number: number): string {
  return `F${number}`;
}
