import { findingLabel } from "../../contract/finding-content.ts";
import { HiddenBy, SEVERITIES } from "../../contract/vocabulary.ts";
import { countOf } from "../../platform/text/lines.ts";
import { codeBlock } from "../../platform/text/markdown.ts";
import { MAX_BODY_LENGTH, paragraphs, takeFitting } from "./body-limit.ts";
import { fixPrompt, type ToFix } from "./fix-prompt.ts";
import {
  blockingNotice,
  commandsLine,
  HEADINGS,
  HIDDEN_BECAUSE,
  NOT_CLEAN,
  overflowNotice,
} from "./phrases.ts";
import { isBlocking, type ReviewPost, worstFirst } from "./posts.ts";
import { isPartial, partialWarning, renderCoverage } from "./render-coverage.ts";
import {
  renderEntry,
  renderFixed,
  renderPointer,
  renderStillOpen,
  shortSha,
  type SuggestionStyle,
} from "./render-finding.ts";
import { pathSpan, sanitise, sanitiseLine, type SanitiseOptions } from "./sanitise.ts";
import { scrubCode } from "./scrub.ts";

export interface ReviewLayout {
  /** Findings that have a comment of their own, and so get one line in the body. */
  commented: ReadonlySet<number>;
  suggestions: Exclude<SuggestionStyle, "committable">;
  maxLength: number;
  /** Replaces the sentence that names the round. */
  subject?: string;
}

/** Everything in one comment. */
export const SINGLE_COMMENT: ReviewLayout = {
  commented: new Set(),
  suggestions: "shown",
  maxLength: MAX_BODY_LENGTH,
};

/** For each list beside the new findings, so that none can crowd those out. */
const MAX_LIST_LENGTH = 6_000;
const MAX_PROMPT_LENGTH = 12_000;
const LABELS_NAMED = 30;
/** For the overflow notice, and for what surrounds the prompt. */
const FRAME_ROOM = 400;

function blockingLabels(post: ReviewPost): string[] {
  return worstFirst([...post.findings, ...post.stillOpen])
    .filter((finding) => isBlocking(post, finding))
    .map(({ number }) => findingLabel(number));
}

function outcome(post: ReviewPost): string {
  const { findings, stillOpen, fixed, reviewedSince } = post;
  const noun = reviewedSince || stillOpen.length + fixed.length > 0 ? "new finding" : "finding";
  const counts = { "still open": stillOpen, blocking: blockingLabels(post), fixed };
  const none = isPartial(post) ? null : `No ${noun}s`;
  return [
    isPartial(post) ? "Incomplete" : null,
    findings.length > 0 ? countOf(findings.length, noun) : none,
    ...Object.entries(counts).map(([what, { length }]) => length > 0 && `${length} ${what}`),
  ]
    .filter(Boolean)
    .join(", ");
}

function whatBlocks(post: ReviewPost): string | null {
  const labels = blockingLabels(post);
  if (labels.length === 0) return null;
  const more = labels.length > LABELS_NAMED ? ` and ${labels.length - LABELS_NAMED} more` : "";
  const named = labels.slice(0, LABELS_NAMED).join(", ") + more;
  return blockingNotice(named, labels.length, post.gate?.mode === "enforce");
}

function tally(post: ReviewPost): string | null {
  if (post.findings.length === 0) return isPartial(post) ? NOT_CLEAN : null;
  const groups = Map.groupBy(post.findings, (finding) => finding.severity);
  const counts = SEVERITIES.filter((severity) => groups.has(severity)).map(
    (severity) => `${groups.get(severity)?.length} ${severity}`,
  );
  return `### ${HEADINGS.raised}: ${counts.join(", ")}`;
}

function bounded<Item>(
  items: readonly Item[],
  lead: string,
  render: (item: Item) => string,
): string[] {
  const shown = takeFitting(items, MAX_LIST_LENGTH, render);
  const rest = items.length - shown.length;
  return rest > 0 ? [...shown, `${lead}And ${rest.toLocaleString("en-US")} more.`] : shown;
}

function notes(lines: readonly string[], lead: string, options: SanitiseOptions): string[] {
  return bounded(lines, lead, (line) => lead + sanitiseLine(line, options));
}

function section<Item>(
  heading: string,
  items: readonly Item[],
  render: (item: Item) => string,
): string | null {
  if (items.length === 0) return null;
  return paragraphs(`### ${heading}`, bounded(items, "- ", render).join("\n"));
}

/** A terminal cannot fold, so a local review shows the content as it is. */
function folded(post: ReviewPost, summary: string, content: string): string {
  if (content === "" || !post.pull) return content;
  return paragraphs(`<details><summary>${summary}</summary>`, content, "</details>");
}

function hiddenCount(hidden: ReviewPost["hidden"]): string | null {
  const causes = HiddenBy.options.filter((cause) => hidden[cause]);
  if (causes.length === 0) return null;
  const total = causes.reduce((sum, cause) => sum + (hidden[cause] ?? 0), 0);
  const parts = causes.map((cause) => `${hidden[cause]} ${HIDDEN_BECAUSE[cause]}`);
  return `**Hidden:** ${countOf(total, "finding")} (${parts.join(", ")}).`;
}

function roundOf({ round, headSha, reviewedSince }: ReviewPost): string {
  const since = reviewedSince ? `, changes since ${shortSha(reviewedSince)}` : "";
  return `Review round ${round}, of ${shortSha(headSha)}${since}.`;
}

function opening(post: ReviewPost, options: SanitiseOptions): string {
  return paragraphs(
    `## ${HEADINGS.review}: ${outcome(post)}`,
    partialWarning("review", post, options),
    whatBlocks(post),
    ...notes(post.banners, "> ", options),
    sanitise(post.summary.assessment, options),
    tally(post),
  );
}

function closing(post: ReviewPost, subject: string, options: SanitiseOptions): string {
  const { stillOpen, fixed, postedBy } = post;
  return paragraphs(
    section(HEADINGS.stillOpen, worstFirst(stillOpen), (each) =>
      renderStillOpen(each, post, options),
    ),
    section(HEADINGS.fixed, fixed, (each) => renderFixed(each, post, options)),
    `${subject} ${renderCoverage(post.coverage, options)}`,
    postedBy ? `Checked and posted by ${pathSpan(postedBy, options)}.` : null,
  );
}

function appendix(post: ReviewPost, options: SanitiseOptions): string {
  const weighed = paragraphs(
    hiddenCount(post.hidden),
    notes(post.footnotes, "- ", options).join("\n"),
  );
  return paragraphs(
    folded(post, HEADINGS.notes, weighed),
    post.pull?.handle ? folded(post, HEADINGS.commands, commandsLine(post.pull.handle)) : null,
  );
}

/** It gets only the room that everything else leaves. */
function agentPrompt(
  post: ReviewPost,
  open: readonly ToFix[],
  room: number,
  { secrets }: SanitiseOptions,
): string | null {
  if (!post.pull || open.length === 0) return null;
  const prompt = fixPrompt(open, Math.min(room, MAX_PROMPT_LENGTH));
  const block = codeBlock(scrubCode(prompt, secrets), "text");
  return block.length <= room ? folded(post, HEADINGS.prompt, block) : null;
}

/** The body of a review. Findings that do not fit are left out whole, least severe first. */
export function renderReviewBody(
  post: ReviewPost,
  { commented, suggestions, maxLength, subject = roundOf(post) }: ReviewLayout,
  options: SanitiseOptions,
): { body: string; leftOut: number[] } {
  const top = opening(post, options);
  const bottom = closing(post, subject, options);
  const folds = appendix(post, options);
  const findings = worstFirst(post.findings);
  const room = maxLength - top.length - bottom.length - folds.length - FRAME_ROOM;
  const items = takeFitting(findings, room, (finding) =>
    commented.has(finding.number)
      ? renderPointer(finding, post, options)
      : renderEntry(finding, post, suggestions, options),
  );

  const leftOut = findings
    .slice(items.length)
    .map((finding) => finding.number)
    .filter((number) => !commented.has(number));
  const list = items.join(items.some((item) => item.includes("\n")) ? "\n\n" : "\n");
  const open = [...findings.filter(({ number }) => !leftOut.includes(number)), ...post.stillOpen];
  const body = paragraphs(
    top,
    list,
    leftOut.length > 0 ? overflowNotice(leftOut.length) : null,
    bottom,
    agentPrompt(post, open, room - list.length, options),
    folds,
  );
  return { body, leftOut };
}

/** The whole review as one Markdown document of any length, for printing. */
export function renderReview(post: ReviewPost, options: SanitiseOptions, subject?: string): string {
  return renderReviewBody(post, { ...SINGLE_COMMENT, maxLength: Infinity, subject }, options).body;
}
