import { z } from "zod";

import {
  type AnswerFormat,
  BOOLEAN,
  enumOf,
  INTEGER,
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

const Outcome = z.enum([
  "upheld",
  "untrue",
  "duplicate",
  "overstated",
  "excluded",
  "unwanted",
  "demoted",
]);

const Judgement = z.object({
  id: PositiveOrNull,
  reason: Prose,
  verdict: Word.pipe(Outcome).catch("upheld"),
  duplicate_of: PositiveOrNull,
  same_as: PositiveOrNull,
  ref: ProseOrNull,
  severity: SeverityOrNull,
});
export type Judgement = z.infer<typeof Judgement>;

const RulingAnswer = z.object({
  number: PositiveOrNull,
  reason: Prose,
  fixed: z.boolean().catch(false),
  line: PositiveOrNull,
  quote: z.string().catch(""),
});
export type RulingAnswer = z.infer<typeof RulingAnswer>;

interface JudgeAnswer {
  verdicts: Judgement[];
  rulings: RulingAnswer[];
}

export const JUDGEMENT_FORMAT: AnswerFormat<JudgeAnswer> = {
  schema: objectOf({
    verdicts: listOf({
      id: INTEGER,
      reason: STRING,
      verdict: enumOf(Outcome.options),
      duplicate_of: INTEGER_OR_NULL,
      same_as: INTEGER_OR_NULL,
      ref: STRING_OR_NULL,
      severity: STRING_OR_NULL,
    }),
    rulings: listOf({
      number: INTEGER,
      reason: STRING,
      fixed: BOOLEAN,
      line: INTEGER_OR_NULL,
      quote: STRING_OR_NULL,
    }),
  }),
  reader: z.object({
    verdicts: z.array(Judgement),
    rulings: z.array(RulingAnswer).default([]),
  }),
};
