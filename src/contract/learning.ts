import { z } from "zod";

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
]);
export type LearningSource = z.infer<typeof LearningSource>;

export function learningLabel(id: number): string {
  return `L${id}`;
}
