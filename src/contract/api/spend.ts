import { z } from "zod";

import { endpoint, NoInput, pageInput, pageOutput, RepoName } from "../endpoint.ts";
import { LedgerRow, PersonalKeyStatus, SpendReport } from "../spend.ts";

const repo = z.string().nullable().describe("Null for work that belongs to no one repository");

export const BudgetReport = z.object({
  spentUsd: z.number().describe("This month"),
  reservedUsd: z.number().describe("This month"),
  covers: z
    .enum(["install", "repositories"])
    .describe("Whose spend the amounts sum. The caps are always the whole install's"),
  capsUsed: z
    .object({ month: z.number(), day: z.number() })
    .describe("The share of each cap that the whole install has spent or reserved, from 0 to 1"),
  ...SpendReport.shape,
  byRepository: z.array(SpendReport.shape.byRepository.element.extend({ repo })),
});
export type BudgetReport = z.infer<typeof BudgetReport>;

export const getBudget = endpoint({
  method: "GET",
  path: "/budget",
  summary: "Report spend against the caps, by day and by repository",
  input: z.strictObject({
    repo: RepoName.optional(),
    days: z.int().min(1).max(366).default(30).describe("The length of byDay"),
  }),
  output: BudgetReport,
});

export const listLedger = endpoint({
  method: "GET",
  path: "/budget/ledger",
  summary: "List the ledger's rows, newest first and at most 200 a page",
  input: z.strictObject({ repo: RepoName.optional(), ...pageInput }),
  output: z.object({ rows: z.array(LedgerRow.extend({ repo })), ...pageOutput }),
});

export const resumeSpending = endpoint({
  method: "POST",
  path: "/budget/resume",
  summary: "End the pause that follows a rejected key or the provider's own spend limit",
  input: NoInput,
  output: z.object({ wasPaused: z.boolean() }),
});

export const getPersonalKey = endpoint({
  method: "GET",
  path: "/me/key",
  summary: "Whether you have connected an Anthropic key of your own",
  input: NoInput,
  output: PersonalKeyStatus,
});

export const connectPersonalKey = endpoint({
  method: "POST",
  path: "/me/key",
  summary: "Connect your own Anthropic key, for the drafts that you ask for",
  input: z.strictObject({
    apiKey: z
      .string()
      .trim()
      .min(8, "is too short. Paste the whole key, which begins with sk-ant-")
      .max(500)
      .regex(/^[!-~]*$/, "must be the key alone, with no spaces or line breaks"),
  }),
  output: PersonalKeyStatus,
});

export const removePersonalKey = endpoint({
  method: "POST",
  path: "/me/key/remove",
  summary: "Remove your own Anthropic key",
  input: NoInput,
  output: PersonalKeyStatus,
});
