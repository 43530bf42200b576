import type { Hunk } from "../../platform/diff/hunks.ts";
import { codeBlock } from "../../platform/text/markdown.ts";
import type { FileDiff } from "../reading.ts";

/** Text that someone outside the team may have written. It cannot close its fence. */
export function fenced(label: string, text: string): string {
  return codeBlock(text, `data:${label}`);
}

/** One JSON value a line, so that no field can pass for another record. */
export function fencedRecords(label: string, records: readonly object[]): string {
  return fenced(label, records.map((record) => JSON.stringify(record)).join("\n"));
}

export function section(heading: string, body: string): string {
  return body.trim() === "" ? "" : `# ${heading}\n\n${body}`;
}

export function paragraphs(...texts: string[]): string {
  return texts.filter((text) => text.trim() !== "").join("\n\n");
}

/** A path may hold a line break, and must not start a row of its own. */
export function printablePath(path: string): string {
  return /[\p{Cc}\p{Zl}\p{Zp}]/u.test(path) ? JSON.stringify(path) : path;
}

export function numberedRow(line: number, text: string): string {
  return `${line} |${text}`;
}

/** Undoes the numbering, for a model that copied it along with the code. */
export function withoutNumbering(text: string): string {
  return text.replace(/^ {0,8}\d{1,9}[ +]\|/gm, "");
}

export function diffHeading({ file, notes }: FileDiff): string {
  const origin = file.previousPath ? ` from ${printablePath(file.previousPath)}` : "";
  const note = notes.map((each) => `; ${each}`).join("");
  return `=== ${printablePath(file.path)} [${file.status}${origin}${note}]`;
}

export function diffRows(hunks: readonly Hunk[]): string[] {
  return hunks.flatMap((hunk, index) => [
    ...(index > 0 ? ["..."] : []),
    ...hunk.lines.map(({ kind, line, text }) => {
      if (kind === "removed") return `-|${text}`;
      return kind === "added" ? `${line}+|${text}` : numberedRow(line, text);
    }),
  ]);
}

export const DIFF_LEGEND =
  "`12+|` is an added line and `12 |` an unchanged one, numbered as at the head; `-|` was removed.";
