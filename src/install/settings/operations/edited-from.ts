import { isDeepStrictEqual } from "node:util";

import { Fault } from "../../../platform/fault.ts";
import type { Change } from "../../access/audit.ts";

/** Refuses to overwrite a value that someone else set after the caller read it. */
export function requireUnchanged(
  changes: Change[],
  editedFrom: Record<string, unknown> = {},
): void {
  const overtaken = Object.entries(editedFrom).flatMap(([key, read]) => {
    const change = changes.find(({ subject }) => subject === key);
    return change && !isDeepStrictEqual(change.before ?? null, read ?? null) ? key : [];
  });
  if (overtaken.length === 0) return;
  throw new Fault(
    "conflict",
    `Someone changed ${overtaken.join(", ")} after you read it, so nothing was saved. Look at it again, then repeat what still applies.`,
  );
}
