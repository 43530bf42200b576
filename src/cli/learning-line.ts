import type { LearningView } from "../contract/api/learnings.ts";
import { oneLine } from "./terminal.ts";

/** Where a learning stands after a command, and what would make it active. */
export function learningLine({ learning }: { learning: LearningView }): string {
  const { id, status, scope, text, awaits, leftOut } = learning;
  const line = oneLine(`${id} (${status}${scope ? `, ${scope}` : ""}): ${text}`);
  const remarks = awaits ? [`It needs ${awaits}.`] : leftOut;
  return [line, ...remarks.map(oneLine)].join("\n");
}
