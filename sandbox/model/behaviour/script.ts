import { z } from "zod";

import { Intent } from "../../../src/contract/reply.ts";
import { REASONS } from "../../../src/contract/verdict.ts";

/** A `review.json` comment. Severity and category are free text, as they are from a real model. */
const ScriptedFinding = z.object({
  path: z.string(),
  line: z.int().nullish(),
  end_line: z.int().nullish(),
  severity: z.string().optional(),
  category: z.string().optional(),
  title: z.string().optional(),
  body: z.string().optional(),
  suggestion: z.string().nullish(),
  /** Left out, it is the code on those lines. */
  quote: z.string().optional(),
  confidence: z.number().optional(),
  rule: z.string().nullish(),
  critical_path: z.string().nullish(),
  reply_to: z.int().nullish(),
});
export type ScriptedFinding = z.infer<typeof ScriptedFinding>;

/** What the judge says of the candidate with this title. It upholds every other. */
const ScriptedVerdict = z.object({
  title: z.string(),
  verdict: z
    .enum(["upheld", "untrue", "duplicate", "overstated", "excluded", "unwanted", "demoted"])
    .optional(),
  /** The memory entry that it cites, such as `L3` or `PR #12 F2`. */
  ref: z.string().optional(),
  /** Opens that entry with its tool first. */
  open: z.boolean().optional(),
  severity: z.string().optional(),
  /** The title of the candidate that it repeats. */
  duplicateOf: z.string().optional(),
  /** The number of the earlier finding that it repeats. */
  sameAs: z.int().optional(),
});

export const Script = z.object({
  /** Reported in place of what the patterns would find. */
  findings: z.array(ScriptedFinding).optional(),
  /** How a reviewer owns up to being a stand-in, in its assessment and each rationale. */
  notice: z.string().optional(),
  /** Tool turns before a reviewer or describer answers. Default 1, or 0 with `findings`. */
  toolTurns: z.int().min(0).optional(),
  /** Makes the first tool turn a search for this text. */
  search: z.string().optional(),
  /** Makes the first tool turn load this library skill. */
  loadSkill: z.object({ name: z.string(), reference: z.string().optional() }).optional(),
  verdicts: z.array(ScriptedVerdict).optional(),
  /** Whether the judge drops what a distilled learning covers. Default true, or false with `findings`. */
  heedsLearnings: z.boolean().optional(),
  /** Overrules what the judge would see for itself about an earlier finding. */
  rulings: z.array(z.object({ number: z.int(), fixed: z.boolean() })).optional(),
  /** Whether the judge gives way to an objection or a question. Default false. */
  concede: z.boolean().optional(),
  /** How replies and mentions are read, and the `text` that answers a question. */
  reply: z
    .object({
      intent: z.enum([...Intent.options, "unsure"]).optional(),
      reason: z.enum(REASONS.down).optional(),
      text: z.string().optional(),
    })
    .optional(),
});
export type Script = z.infer<typeof Script>;
