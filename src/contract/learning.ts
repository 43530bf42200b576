import { z } from "zod";

import { Severity } from "./vocabulary.ts";

export const MAX_LEARNING_CHARS = 500;

export const LearningLevel = z.enum(["install", "repository", "pull_request"]);
export type LearningLevel = z.infer<typeof LearningLevel>;

/** A `fact` goes to the judge as a claim to check. The other two also steer reviewers. */
export const LearningKind = z.enum(["fact", "avoid", "prefer"]);
export type LearningKind = z.infer<typeof LearningKind>;

export const LearningStatus = z.enum(["candidate", "active", "off", "expired", "suspended"]);
export type LearningStatus = z.infer<typeof LearningStatus>;

export const LearningSource = z.enum([
  "comment",
  "dashboard",
  "api",
  "drafted",
  "outcome_aggregate",
  "import",
  "distilled",
  "misses",
]);
export type LearningSource = z.infer<typeof LearningSource>;

/** A rejected finding, or a miss, that a distilled learning rests on. */
export const DistilledSource = z.object({
  id: z.string(),
  pullNumber: z.int().nullable(),
  number: z.int().nullable().describe("Null for an imported finding, and for a miss"),
  path: z.string(),
  severity: Severity,
  title: z.string(),
});
export type DistilledSource = z.infer<typeof DistilledSource>;

const Tried = z.object({ tried: z.int(), matched: z.int() });

/** How a learning fared on past decisions that it was not written from. */
export const TrialRecord = z.object({
  rejected: Tried,
  kept: Tried,
  keptExamples: z.array(z.object({ id: z.string(), title: z.string() })),
});
export type TrialRecord = z.infer<typeof TrialRecord>;

export function learningLabel(id: number): string {
  return `L${id}`;
}
