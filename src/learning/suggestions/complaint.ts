import type { Severity } from "../../contract/vocabulary.ts";
import { shareWords } from "../../platform/text/similarity.ts";
import { significantWords } from "../../platform/text/tokenizer.ts";

/** A share of the shorter text's significant words. */
export const NEARLY_THE_SAME = 0.85;

export type Words = ReadonlySet<string>;

/** What is compared of a finding. */
export interface Complaint {
  severity: Severity;
  folder: string;
  words: Words;
}

export function withComplaint<Row extends { severity: Severity; path: string; gist: string }>(
  row: Row,
): Row & Complaint {
  const folder = row.path.split("/").slice(0, -1).slice(0, 2).join("/");
  return { ...row, folder, words: significantWords(row.gist) };
}

/** One kind of complaint across pull requests. `isSameFinding` says why it is a separate test. */
export function areOneComplaint(a: Complaint, b: Complaint, share?: number): boolean {
  return a.severity === b.severity && a.folder === b.folder && shareWords(a.words, b.words, share);
}
