import { Buffer } from "node:buffer";

import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { PART_CHARS } from "./parts.ts";
import { REVIEWERS_SHARE } from "./reviewers.ts";

/** Instructions, tools and the code that is gathered around a change, with room to spare. */
const ADDED_BYTES = 60_000;
/** A diff grows by its line numbers when it is listed. */
const LISTING_GROWTH = 1.5;

/** The most that a run's first prompt can hold, known before any code is fetched. */
export function boundFirstCall(
  files: readonly ChangedFile[],
  given: object,
): { promptBytes: number; share: number } {
  const patches = files.map(({ patch }) =>
    patch === null ? PART_CHARS : Buffer.byteLength(patch),
  );
  const diff = Math.min(PART_CHARS, LISTING_GROWTH * patches.reduce((sum, size) => sum + size, 0));
  const promptBytes = ADDED_BYTES + Math.ceil(diff) + Buffer.byteLength(JSON.stringify(given));
  return { promptBytes, share: REVIEWERS_SHARE };
}
