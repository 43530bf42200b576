import { diffHeading, diffRows } from "./prompts/listing.ts";
import type { FileDiff } from "./reading.ts";

/** About 35,000 tokens: far inside any context window, and small enough to be read with care. */
export const PART_CHARS = 120_000;

/** As much of the numbered diff as one conversation is given. */
export interface Part {
  paths: string[];
  text: string;
}

/** A file stays in one piece unless it is longer than a part. */
function piecesOf(diff: FileDiff): string[] {
  const heading = diffHeading(diff);
  const pieces: string[] = [];
  let piece = heading;
  for (const row of diffRows(diff.hunks)) {
    if (piece.length + row.length >= PART_CHARS) {
      pieces.push(piece);
      piece = `${heading}\n...`;
    }
    piece += `\n${row}`;
  }
  return [...pieces, piece];
}

export function listingOf(diff: FileDiff): string {
  return [diffHeading(diff), ...diffRows(diff.hunks)].join("\n");
}

/** `widen` adds context to a file that is in one piece. What it adds does not count as size. */
export function splitIntoParts(
  diffs: readonly FileDiff[],
  widen?: (diff: FileDiff) => FileDiff,
): Part[] {
  const parts: Part[] = [];
  let size = 0;
  for (const diff of diffs) {
    const pieces = piecesOf(diff);
    for (const piece of pieces) {
      const text = widen && pieces.length === 1 ? listingOf(widen(diff)) : piece;
      const open = parts.at(-1);
      if (open && size + piece.length < PART_CHARS) {
        open.paths.push(diff.file.path);
        open.text += `\n${text}`;
        size += piece.length + 1;
      } else {
        parts.push({ paths: [diff.file.path], text });
        size = piece.length;
      }
    }
  }
  return parts;
}
