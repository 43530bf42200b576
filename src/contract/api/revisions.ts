import { z } from "zod";

import { pageOutput, Timestamp } from "../endpoint.ts";
import { Account } from "../vocabulary.ts";

export const RevisionNumber = z.int().positive();

export const EditedFrom = RevisionNumber.nullable()
  .default(null)
  .describe("The revision that was read. Any but the current one gets 409");

export const RevisionMessage = z.string().trim().max(500).optional();

export const RevisionSummary = z.object({
  revision: RevisionNumber,
  parent: RevisionNumber.nullable(),
  author: Account.nullable().describe("Null for what Winnow saved by itself"),
  message: z.string(),
  savedAt: Timestamp,
  cleared: z.boolean(),
});
export type RevisionSummary = z.infer<typeof RevisionSummary>;

export const RevisionHistory = z.object({ revisions: z.array(RevisionSummary), ...pageOutput });
export type RevisionHistory = z.infer<typeof RevisionHistory>;

export const ComparedRevision = RevisionSummary.extend({
  markdown: z.string().nullable(),
  diff: z.string().describe("A unified diff from the revision `against`, or from the parent"),
});
export type ComparedRevision = z.infer<typeof ComparedRevision>;

export const comparisonInput = { revision: RevisionNumber, against: RevisionNumber.optional() };
