import { z } from "zod";

/** Loose, because all but the delay is for `behaviour/` to read. */
export const scriptSchema = z.looseObject({
  findings: z.array(z.looseObject({ path: z.string(), body: z.string().optional() })).optional(),
  delayMs: z.int().min(0).max(900_000).optional(),
});
export type ModelScript = z.infer<typeof scriptSchema>;
