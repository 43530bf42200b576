import { type LearningStatus, MAX_LEARNING_CHARS } from "../../contract/learning.ts";
import { Fault } from "../../platform/fault.ts";
import { collapseSpace } from "../../platform/text/lines.ts";
import { DAY } from "../../platform/time.ts";
import type { learnings } from "./tables.ts";

export type Learning = typeof learnings.$inferSelect;

/** The repository id under which install-level learnings are stored. */
export const INSTALL_LEVEL = 0;

export const LIFETIME = 180 * DAY;

export function statusOf({ state, expiresAt }: Learning, now: number): LearningStatus {
  if (state === "off" || state === "deleted") return "off";
  if (state === "suspended") return state;
  return expiresAt <= now ? "expired" : state;
}

/** Whether a repository that may use the memory of `sources` may know of the learning. */
export function reaches(
  learning: Learning,
  repositoryId: number,
  sources: readonly number[],
): boolean {
  if (learning.level !== "install") return learning.repositoryId === repositoryId;
  return learning.origins.every((id) => sources.includes(id));
}

export function checkedText(written: string): string {
  const text = collapseSpace(written.toWellFormed().replace(/\p{Cc}/gu, " "));
  if (text === "") throw new Fault("invalid", "A learning needs some text.");
  if (text.length <= MAX_LEARNING_CHARS) return text;
  throw new Fault(
    "invalid",
    `A learning's text has at most ${MAX_LEARNING_CHARS} characters, and this has ${text.length}. Longer guidance belongs in a rule or a note.`,
  );
}
