import { findingLabel } from "../../contract/finding-content.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { encodePath } from "../../platform/code/paths.ts";
import { cleanText, shorten } from "../../platform/text/lines.ts";
import { codeBlock } from "../../platform/text/markdown.ts";
import { redact } from "../../platform/text/redact.ts";
import { paragraphs } from "./body-limit.ts";
import type { ReviewPost } from "./posts.ts";
import {
  MAX_FIELD_LENGTH,
  pathSpan,
  sanitise,
  sanitiseLine,
  type SanitiseOptions,
} from "./sanitise.ts";
import { scrubCode } from "./scrub.ts";

export type PostedFinding = ReviewPost["findings"][number];

/** With an apply button, as plain code, or not at all. */
export type SuggestionStyle = "committable" | "shown" | "omitted";

const SEVERITY_NAMES: Record<Severity, string> = {
  critical: "Critical",
  high: "High",
  medium: "Medium",
  low: "Low",
  nit: "Nit",
};

const FEEDBACK_HINT = "<sub>Useful? React 👍 or 👎, or reply `/feedback down <reason>`.</sub>";

export function shortSha(sha: string): string {
  return `\`${sha.slice(0, 7)}\``;
}

function headline(finding: PostedFinding, options: SanitiseOptions): string {
  const label = `${findingLabel(finding.number)} · ${SEVERITY_NAMES[finding.severity]}`;
  const traits = finding.reopened ? `${finding.category}, reopened` : finding.category;
  return `**${label}** (${traits}): ${sanitiseLine(finding.title, options)}`;
}

/** A permalink, where the file exists at the head and the repository has an address. */
function location(finding: PostedFinding, post: ReviewPost, options: SanitiseOptions): string {
  const { path, line, endLine } = finding;
  const lines = [...new Set([line, endLine])].filter((each) => each !== null);
  const span = pathSpan(line === null ? path : `${path}:${lines.join("-")}`, options);
  const encoded = encodePath(redact(path, options.secrets));
  const isRemoved = post.files.some((file) => file.path === path && file.status === "removed");
  if (options.webUrl === null || encoded === null || isRemoved) return span;

  // A rendered document has no line anchors.
  const view = /\.(?:md|markdown|mdx|rst|adoc)$/i.test(path) ? "?plain=1" : "";
  const fragment = line === null ? "" : `${view}#L${lines.join("-L")}`;
  return `[${span}](${options.webUrl}/blob/${post.headSha}/${encoded}${fragment})`;
}

function renderSuggestion(
  suggestion: string | null,
  style: SuggestionStyle,
  { secrets }: SanitiseOptions,
): string | null {
  if (suggestion === null || style === "omitted") return null;
  const code = cleanText(suggestion).replace(/\n$/, "");
  const safe = shorten(scrubCode(code, secrets), MAX_FIELD_LENGTH);
  // Code that had to be altered must not be one click from the branch.
  if (style === "committable" && safe === code) {
    // An empty fence deletes the lines, whereas one blank line would replace them.
    return suggestion === "" ? "```suggestion\n```" : codeBlock(code, "suggestion");
  }
  return code === "" ? "Suggested: delete these lines." : `Suggested:\n\n${codeBlock(safe)}`;
}

function detail(finding: PostedFinding, style: SuggestionStyle, options: SanitiseOptions): string {
  return paragraphs(
    sanitise(finding.body, options),
    finding.rule ? `> **Rule:** ${sanitiseLine(finding.rule, options)}` : null,
    finding.criticalPath ? `Critical path: ${pathSpan(finding.criticalPath, options)}` : null,
    renderSuggestion(finding.suggestion, style, options),
  );
}

/** One line of the review's list, for a finding that has a comment of its own. */
export function renderPointer(
  finding: PostedFinding,
  post: ReviewPost,
  options: SanitiseOptions,
): string {
  return `- ${headline(finding, options)} · ${location(finding, post, options)}`;
}

/** An item of the review's list that says the whole finding. */
export function renderEntry(
  finding: PostedFinding,
  post: ReviewPost,
  style: SuggestionStyle,
  options: SanitiseOptions,
): string {
  const indented = detail(finding, style, options)
    .split("\n")
    .map((line) => line && `  ${line}`);
  return paragraphs(renderPointer(finding, post, options), indented.join("\n"));
}

export function renderInlineComment(
  finding: PostedFinding,
  style: SuggestionStyle,
  options: SanitiseOptions,
): string {
  return paragraphs(headline(finding, options), detail(finding, style, options), FEEDBACK_HINT);
}

/** The thread may sit on other lines than the finding, so a suggestion gets no button here. */
export function renderThreadReply(
  finding: PostedFinding,
  post: ReviewPost,
  options: SanitiseOptions,
): string {
  return paragraphs(
    `${headline(finding, options)} · ${location(finding, post, options)}`,
    detail(finding, "shown", options),
    FEEDBACK_HINT,
  );
}

export function renderFixedReply(
  fixed: ReviewPost["fixed"][number],
  headSha: string,
  options: SanitiseOptions,
): string {
  const verdict = `✅ **${findingLabel(fixed.number)}** is fixed in ${shortSha(headSha)}.`;
  return `${verdict} ${sanitiseLine(fixed.reason, options)}`.trimEnd();
}
