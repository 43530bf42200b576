import { z } from "zod";

import { Authority } from "./decision.ts";
import { Timestamp } from "./endpoint.ts";

export const Rating = z.enum(["up", "down"]);
export type Rating = z.infer<typeof Rating>;

export const REASONS = {
  down: ["false-positive", "not-worth-fixing", "wrong-location", "duplicate", "unclear", "other"],
  up: ["fixed", "useful"],
} as const;
export type VerdictReason = (typeof REASONS)[Rating][number];

/** These reasons leave the complaint itself standing, and it may be worth hearing again. */
export function faultsOnlyTheComment(reason: string | null): boolean {
  return reason === "wrong-location" || reason === "duplicate" || reason === "unclear";
}

export const MAX_NOTE_LENGTH = 2000;

export const DisputeView = z.object({
  state: z.enum(["pending", "conceded", "upheld", "unchecked"]),
  reason: z.string().nullable().describe("The judge's reason, or why it was not asked"),
});
export type DisputeView = z.infer<typeof DisputeView>;

export const VerdictView = z.object({
  id: z.string().describe("The decision, which a suppressed finding's hiddenRef names"),
  raterId: z.int().nullable(),
  login: z.string().nullable(),
  countsAs: Authority,
  rating: Rating,
  reason: z.string().nullable(),
  note: z.string().nullable(),
  inferred: z.boolean().describe("A model read it from a reply. An explicit verdict overrides it"),
  at: Timestamp,
  dispute: DisputeView.nullable().describe("Set for a down that counts as an agent's"),
});
export type VerdictView = z.infer<typeof VerdictView>;
