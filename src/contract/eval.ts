import { z } from "zod";

const LineCorrect = z.boolean().nullish();

/** One outcome as a test case: what the reviewer did, and what it should have done. */
export const EvalCase = z.object({
  id: z.union([z.string(), z.number()], "expected a string or a number"),
  source: z.string().nullish(),
  expected: z.object({ should_fire: z.boolean(), line_correct: LineCorrect }),
  predicted: z.object({ fired: z.boolean(), line_correct: LineCorrect }),
});
export type EvalCase = z.infer<typeof EvalCase>;
