import { z } from "zod";

import { Timestamp } from "./endpoint.ts";
import { Account } from "./vocabulary.ts";

/** What a reply was read as. `review` is only for a mention outside a finding's thread. */
export const Intent = z.enum(["reject", "accept", "fixed", "question", "other", "review"]);
export type Intent = z.infer<typeof Intent>;

export const ConversationEntry = z.object({
  author: Account.nullable().describe("Null for Winnow's own answer"),
  text: z.string().describe("Markdown"),
  at: Timestamp,
  intent: Intent.nullable().describe("Null for an answer, and for a reply that is not read yet"),
  waitsBecause: z
    .string()
    .nullable()
    .describe("Why the reply is not dealt with, or the answer not posted, yet"),
});
export type ConversationEntry = z.infer<typeof ConversationEntry>;

export const Pause = z.object({ by: Account, at: Timestamp });
export type Pause = z.infer<typeof Pause>;
