import type { FindingContent } from "../contract/finding-content.ts";
import { digest } from "../platform/text/digest.ts";
import { makeOneComplaint } from "./same-complaint.ts";

export type Complaint = Pick<
  FindingContent,
  "path" | "line" | "endLine" | "quote" | "title" | "body"
> & { uneditedBody?: string | null };

const CLOSE_BY_LINES = 6;

/** Locates a finding. Wording, line numbers and spacing play no part. */
export function fingerprintOf({ path, quote }: Pick<Complaint, "path" | "quote">): string {
  return digest(path, quote.replace(/\s+/g, ""));
}

/** Names what a finding says, so that a person's choice can be held against the text that they saw. */
export function revisionOf({
  title,
  body,
  suggestion,
  severity,
  category,
}: FindingContent): string {
  return digest(JSON.stringify([title, body, suggestion, severity, category]));
}

/** The lines between two findings of one file. A finding about the whole file is near any. */
export function linesApart(
  a: Pick<Complaint, "line" | "endLine">,
  b: Pick<Complaint, "line" | "endLine">,
): number {
  if (a.line === null || b.line === null) return 0;
  return Math.max(0, a.line - (b.endLine ?? b.line), b.line - (a.endLine ?? a.line));
}

export function areCloseBy(...pair: Parameters<typeof linesApart>): boolean {
  return linesApart(...pair) <= CLOSE_BY_LINES;
}

/** A model that raises it again will sound like itself, whatever a person made of its text. */
function wordingOf({ title, body, uneditedBody }: Complaint): string {
  return `${title}\n${uneditedBody ?? body}`;
}

/**
 * Their code is equal or close by, and they make one complaint about it.
 *
 * A wrong match here hides a finding, so words are weighed and those of the quoted code discounted.
 * Agreement and rule suggestions hide nothing and have no common code to discount: they use the
 * plain `shareWords`, which a reader can check by eye.
 */
export function isSameFinding(a: Complaint, b: Complaint): boolean {
  if (a.path !== b.path) return false;
  if (!areCloseBy(a, b) && fingerprintOf(a) !== fingerprintOf(b)) return false;
  return makeOneComplaint(wordingOf(a), wordingOf(b), a.quote);
}
