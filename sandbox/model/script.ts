import { z } from "zod";

import { Script } from "./behaviour/script.ts";

export const scriptSchema = Script.extend({
  /** How long each answer takes to begin. */
  delayMs: z.int().min(0).max(900_000).optional(),
});
export type ModelScript = z.infer<typeof scriptSchema>;
