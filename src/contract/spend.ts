import { z } from "zod";

import { TokenUsage } from "./run-output.ts";
import { Effort, Verb } from "./vocabulary.ts";

export const SpendKind = z.enum([...Verb.options, "reply", "draft", "profile", "dispute"]);
export type SpendKind = z.infer<typeof SpendKind>;

const amounts = { spentUsd: z.number(), reservedUsd: z.number() };

export const ProviderPause = z.object({
  cause: z.enum(["key_rejected", "provider_limit"]),
  until: z.iso.datetime(),
});
export type ProviderPause = z.infer<typeof ProviderPause>;

export const SpendReport = z.object({
  enabled: z.boolean(),
  /** `month`, `day` and `runsOutAt` are the whole install's, as their caps are. */
  month: z.object({ period: z.string(), ...amounts, capUsd: z.number() }),
  day: z.object({ period: z.string(), ...amounts, capUsd: z.number() }),
  /** When the month's cap is reached at the last week's pace. Null if it lasts the month. */
  runsOutAt: z.iso.datetime().nullable(),
  /** Oldest first, days without spend included. */
  byDay: z.array(z.object({ day: z.iso.date(), ...amounts })),
  /** This month, dearest first. A null id is work for no one repository. */
  byRepository: z.array(
    z.object({ repositoryId: z.int().nullable(), ...amounts, capUsd: z.number().nullable() }),
  ),
  /** This month. */
  usage: TokenUsage,
  /** The fraction of this month's prompt tokens read from the cache. Null before any call. */
  cacheShare: z.number().nullable(),
  pause: ProviderPause.nullable(),
});
export type SpendReport = z.infer<typeof SpendReport>;

export const LedgerRow = z.object({
  runId: z.string(),
  kind: SpendKind,
  repositoryId: z.int().nullable(),
  pullNumber: z.int().nullable(),
  model: z.string(),
  effort: Effort,
  personalKey: z.boolean(),
  estimateUsd: z.number(),
  ...amounts,
  usage: TokenUsage,
  calls: z.int(),
  /** False when a call settled at its worst case, so that `spentUsd` is an upper bound. */
  exact: z.boolean(),
  /** Set on the rows that estimates are fitted to. */
  reviewedLines: z.int().nullable(),
  reviewedSince: z.string().nullable(),
  admittedAt: z.iso.datetime(),
  closedAt: z.iso.datetime().nullable(),
});
export type LedgerRow = z.infer<typeof LedgerRow>;

export const LedgerPage = z.object({
  /** Newest first. */
  rows: z.array(LedgerRow),
  /** Pass as `before` for the next page. Null on the last. */
  next: z.int().nullable(),
});
export type LedgerPage = z.infer<typeof LedgerPage>;

/** All that is ever shown of a person's own key. */
export const PersonalKeyStatus = z.object({
  connected: z.boolean(),
  connectedAt: z.iso.datetime().nullable(),
});
export type PersonalKeyStatus = z.infer<typeof PersonalKeyStatus>;
