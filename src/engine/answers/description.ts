import { z } from "zod";

import type { Description } from "../../contract/run-output.ts";
import { type AnswerFormat, listOf, objectOf, Prose, STRING } from "./format.ts";

export const DESCRIPTION_FORMAT: AnswerFormat<Description> = {
  schema: objectOf({
    type: STRING,
    summary: STRING,
    changes: listOf({ path: STRING, change: STRING }),
    how_to_test: STRING,
  }),
  reader: z
    .object({
      type: z.string().trim().min(1).catch("Other"),
      summary: z.string().trim().min(1),
      changes: z.array(z.object({ path: z.string(), change: Prose })),
      how_to_test: Prose,
    })
    .transform(({ how_to_test, ...rest }) => ({ ...rest, howToTest: how_to_test })),
};
