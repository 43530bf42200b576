import { diffHeading, diffRows } from "./prompts/listing.ts";
import type { FileDiff } from "./reading.ts";

/** About 35,000 tokens: far inside any context window, and small enough to be read with care. */
const PART_CHARS = 120_000;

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

export function splitIntoParts(diffs: readonly FileDiff[]): Part[] {
  const parts: Part[] = [];
  for (const diff of diffs) {
    for (const piece of piecesOf(diff)) {
      const open = parts.at(-1);
      if (open && open.text.length + piece.length < PART_CHARS) {
        open.paths.push(diff.file.path);
        open.text += `\n${piece}`;
      } else {
        parts.push({ paths: [diff.file.path], text: piece });
      }
    }
  }
  return parts;
}
