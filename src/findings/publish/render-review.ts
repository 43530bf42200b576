import { findingLabel } from "../../contract/finding-content.ts";
import { compareSeverity, HiddenBy, SEVERITIES } from "../../contract/vocabulary.ts";
import { countOf } from "../../platform/text/lines.ts";
import { MAX_BODY_LENGTH, paragraphs, takeFitting } from "./body-limit.ts";
import type { ReviewPost } from "./posts.ts";
import { isPartial, partialWarning, renderCoverage } from "./render-coverage.ts";
import {
  type PostedFinding,
  renderEntry,
  renderPointer,
  shortSha,
  type SuggestionStyle,
} from "./render-finding.ts";
import { pathSpan, sanitise, sanitiseLine, type SanitiseOptions } from "./sanitise.ts";

export interface ReviewLayout {
  /** Findings that have a comment of their own, and so get one line in the body. */
  commented: ReadonlySet<number>;
  suggestions: Exclude<SuggestionStyle, "committable">;
  maxLength: number;
  /** Replaces the heading that names the round. */
  title?: string;
}

/** Everything in one comment. */
export const SINGLE_COMMENT: ReviewLayout = {
  commented: new Set(),
  suggestions: "shown",
  maxLength: MAX_BODY_LENGTH,
};

/** For the banners, and again for the footnotes, so that neither can crowd out the findings. */
const MAX_NOTES_LENGTH = 10_000;
const LABELS_NAMED = 30;
const OVERFLOW_NOTE_ROOM = 200;

const HIDDEN_CAUSES: Record<HiddenBy, string> = {
  evidence: "quoting code that is not there",
  judge: "rejected by the judge",
  duplicate: "already raised",
  learning: "answered by a learning",
  verdict: "answered by an earlier verdict",
  policy: "by policy",
  suppression: "dismissed before",
  preference: "by the team's preferences",
  outdated: "about code that has since changed",
};

export function worstFirst(findings: readonly PostedFinding[]): PostedFinding[] {
  return findings.toSorted(
    (a, b) => compareSeverity(a.severity, b.severity) || a.number - b.number,
  );
}

function heading({ round, headSha, reviewedSince }: ReviewPost): string {
  const since = reviewedSince ? `, changes since ${shortSha(reviewedSince)}` : "";
  return `## Winnow review: round ${round} (${shortSha(headSha)}${since})`;
}

function tally(post: ReviewPost): string {
  const { findings, reviewedSince, stillOpen } = post;
  if (findings.length === 0) {
    if (isPartial(post)) return "Nothing is reported, but this is not a clean review.";
    return reviewedSince || stillOpen.length > 0 ? "**No new findings.**" : "**No findings.**";
  }
  const groups = Map.groupBy(findings, (finding) => finding.severity);
  const counts = SEVERITIES.filter((severity) => groups.has(severity)).map(
    (severity) => `${groups.get(severity)?.length} ${severity}`,
  );
  return `### ${countOf(findings.length, "finding")}: ${counts.join(", ")}`;
}

function labelList(title: string, numbers: readonly number[]): string | null {
  if (numbers.length === 0) return null;
  const labels = numbers.slice(0, LABELS_NAMED).map(findingLabel).join(", ");
  const more = numbers.length > LABELS_NAMED ? ` and ${numbers.length - LABELS_NAMED} more` : "";
  return `**${title}:** ${labels}${more}.`;
}

function hiddenCount(hidden: ReviewPost["hidden"]): string | null {
  const causes = HiddenBy.options.filter((cause) => hidden[cause]);
  if (causes.length === 0) return null;
  const total = causes.reduce((sum, cause) => sum + (hidden[cause] ?? 0), 0);
  const parts = causes.map((cause) => `${hidden[cause]} ${HIDDEN_CAUSES[cause]}`);
  return `**Hidden:** ${countOf(total, "finding")} (${parts.join(", ")}).`;
}

function notes(
  lines: readonly string[],
  frame: (line: string) => string,
  options: SanitiseOptions,
): string {
  const shown = takeFitting(lines, MAX_NOTES_LENGTH, (line) => frame(sanitiseLine(line, options)));
  const rest = lines.length - shown.length;
  return paragraphs(...shown, rest > 0 ? frame(`And ${countOf(rest, "more note")}.`) : null);
}

function opening(post: ReviewPost, title: string, options: SanitiseOptions): string {
  return paragraphs(
    title,
    partialWarning("review", post, options),
    notes(post.banners, (line) => `> ${line}`, options),
    sanitise(post.summary.assessment, options),
    tally(post),
  );
}

function closing(post: ReviewPost, options: SanitiseOptions): string {
  const fixed = post.fixed.map((finding) => finding.number);
  return paragraphs(
    labelList("Fixed", fixed),
    labelList("Still open", post.stillOpen),
    renderCoverage(post.coverage, options),
    hiddenCount(post.hidden),
    post.postedBy ? `Checked and posted by ${pathSpan(post.postedBy, options)}.` : null,
    notes(post.footnotes, (line) => `<sub>${line}</sub>`, options),
  );
}

/** The body of a review. Findings that do not fit are left out whole, least severe first. */
export function renderReviewBody(
  post: ReviewPost,
  { commented, suggestions, maxLength, title = heading(post) }: ReviewLayout,
  options: SanitiseOptions,
): { body: string; leftOut: number[] } {
  const top = opening(post, title, options);
  const bottom = closing(post, options);
  const findings = worstFirst(post.findings);
  const room = maxLength - top.length - bottom.length - OVERFLOW_NOTE_ROOM;
  const items = takeFitting(findings, room, (finding) =>
    commented.has(finding.number)
      ? renderPointer(finding, post, options)
      : renderEntry(finding, post, suggestions, options),
  );

  const leftOut = findings
    .slice(items.length)
    .map((finding) => finding.number)
    .filter((number) => !commented.has(number));
  const overflow = `**${countOf(leftOut.length, "more finding")} did not fit** in this post. The least severe were left out first.`;
  const list = items.join(items.some((item) => item.includes("\n")) ? "\n\n" : "\n");
  return { body: paragraphs(top, list, leftOut.length > 0 ? overflow : null, bottom), leftOut };
}

/** The whole review as one Markdown document of any length, for printing. */
export function renderReview(post: ReviewPost, options: SanitiseOptions, title?: string): string {
  return renderReviewBody(post, { ...SINGLE_COMMENT, maxLength: Infinity, title }, options).body;
}
