import { z } from "zod";

import type { FindingContent } from "../../contract/finding-content.ts";
import type { ReviewSummary } from "../../contract/run-output.ts";
import { Category, SEVERITIES } from "../../contract/vocabulary.ts";
import { cleanText, collapseSpace, shorten } from "../../platform/text/lines.ts";
import {
  type AnswerFormat,
  enumOf,
  INTEGER_OR_NULL,
  listOf,
  objectOf,
  PositiveOrNull,
  Prose,
  ProseOrNull,
  SeverityOrNull,
  STRING,
  STRING_OR_NULL,
  Word,
} from "./format.ts";

const MAX_TITLE_CHARS = 160;
const UNSTATED_CONFIDENCE = 0.5;

const FOREIGN_CATEGORIES = new Map<string, Category>([
  ["bug", "correctness"],
  ["logic", "correctness"],
  ["vulnerability", "security"],
  ["test", "testing"],
  ["tests", "testing"],
  ["documentation", "docs"],
  ["rule", "rules"],
]);

const Code = z.string().catch("").transform(cleanText);

const Comment = z
  .object({
    path: z.string().min(1),
    line: PositiveOrNull,
    end_line: PositiveOrNull,
    quote: Code,
    severity: SeverityOrNull,
    category: Word,
    title: Prose,
    body: Prose,
    suggestion: Code,
    rationale: Prose,
    confidence: z.number().min(0).max(100).catch(UNSTATED_CONFIDENCE),
    rule: ProseOrNull,
    critical_path: ProseOrNull,
    reply_to: PositiveOrNull,
  })
  .refine((comment) => comment.title !== "" || comment.body !== "")
  .transform((comment): FindingContent => ({
    path: comment.path,
    line: comment.line,
    endLine: (comment.end_line ?? 0) > (comment.line ?? Infinity) ? comment.end_line : null,
    quote: comment.quote,
    severity: comment.severity ?? "medium",
    category:
      Category.safeParse(comment.category).data ??
      FOREIGN_CATEGORIES.get(comment.category) ??
      "other",
    title: shorten(collapseSpace(comment.title || comment.body), MAX_TITLE_CHARS),
    body: comment.body || comment.title,
    suggestion: comment.suggestion.trim() === "" ? null : comment.suggestion,
    confidence: comment.confidence > 1 ? comment.confidence / 100 : comment.confidence,
    rationale: comment.rationale,
    rule: comment.rule,
    criticalPath: comment.critical_path,
    replyTo: comment.reply_to,
  }));

export interface ReviewAnswer extends ReviewSummary {
  comments: FindingContent[];
}

export const REVIEW_FORMAT: AnswerFormat<ReviewAnswer> = {
  schema: objectOf({
    comments: listOf({
      path: STRING,
      line: INTEGER_OR_NULL,
      end_line: INTEGER_OR_NULL,
      quote: STRING,
      severity: enumOf(SEVERITIES),
      category: enumOf(Category.options),
      title: STRING,
      body: STRING,
      suggestion: STRING_OR_NULL,
      rationale: STRING,
      confidence: { type: "number" },
      rule: STRING_OR_NULL,
      critical_path: STRING_OR_NULL,
      reply_to: INTEGER_OR_NULL,
    }),
    assessment: STRING,
    explainer: STRING,
    analysis: STRING,
  }),
  // `comments` has no default: an answer without it must not read as a clean review.
  reader: z.object({
    comments: z.array(Comment),
    assessment: Prose,
    explainer: Prose,
    analysis: Prose,
  }),
};
