import { findingLabel } from "../../contract/finding-content.ts";
import { isProtected } from "../../contract/vocabulary.ts";
import { encodePath } from "../../platform/code/paths.ts";
import { cleanText, shorten } from "../../platform/text/lines.ts";
import { codeBlock } from "../../platform/text/markdown.ts";
import { redact } from "../../platform/text/redact.ts";
import { paragraphs } from "./body-limit.ts";
import { DISPUTE_HINT, FEEDBACK_HINT, REACTION_HINT, SEVERITY_NAMES } from "./phrases.ts";
import {
  commentUrl,
  isBlocking,
  linesOf,
  placeOf,
  type PostedFinding,
  type ReviewPost,
} from "./posts.ts";
import {
  MAX_FIELD_LENGTH,
  pathSpan,
  sanitise,
  sanitiseLine,
  type SanitiseOptions,
} from "./sanitise.ts";
import { scrubCode } from "./scrub.ts";

/** With an apply button, as plain code, or not at all. */
export type SuggestionStyle = "committable" | "shown" | "omitted";

export function shortSha(sha: string): string {
  return `\`${sha.slice(0, 7)}\``;
}

/** What a person typed themselves stays live, and what the model wrote does not. */
function optionsFor(finding: PostedFinding, options: SanitiseOptions): SanitiseOptions {
  const { title, body, modelText } = finding;
  if (modelText === undefined) return options;
  const isOwn = (text: string): boolean =>
    (title.includes(text) || body.includes(text)) && !modelText.includes(text);
  return { ...options, isOwn };
}

function headline(finding: PostedFinding, post: ReviewPost, options: SanitiseOptions): string {
  const label = `${findingLabel(finding.number)} · ${SEVERITY_NAMES[finding.severity]}`;
  const traits = [
    finding.category,
    isBlocking(post, finding) && "blocking",
    finding.reopened && "reopened",
  ].filter(Boolean);
  const title = sanitiseLine(finding.title, optionsFor(finding, options));
  return `**${label}** (${traits.join(", ")}): ${title}`;
}

/** A rendered document has no line anchors. */
function plainView(path: string): string {
  return /\.(?:md[cx]?|markdown|rst|adoc)$/i.test(path) ? "?plain=1" : "";
}

/** A permalink, where the file exists at the head and the repository has an address. */
function location(finding: PostedFinding, post: ReviewPost, options: SanitiseOptions): string {
  const { path, line } = finding;
  const span = pathSpan(placeOf(finding), options);
  const encoded = encodePath(redact(path, options.secrets));
  const isRemoved = post.files.some((file) => file.path === path && file.status === "removed");
  if (options.webUrl === null || encoded === null || isRemoved) return span;

  const fragment = line === null ? "" : `${plainView(path)}#L${linesOf(finding).join("-L")}`;
  return `[${span}](${options.webUrl}/blob/${post.headSha}/${encoded}${fragment})`;
}

/** Links to the line as the review read it, whatever has become of the file since. */
function renderRule({ rule, ruleSource }: PostedFinding, options: SanitiseOptions): string | null {
  if (!rule) return null;
  const quoted = `> **Rule:** ${sanitiseLine(rule, options)}`;
  if (!ruleSource) return quoted;
  const { path, line, commit } = ruleSource;
  const span = pathSpan(`${path}:${line}`, options);
  const encoded = encodePath(path);
  if (options.webUrl === null || encoded === null) return `${quoted} (${span})`;
  return `${quoted} ([${span}](${options.webUrl}/blob/${commit}/${encoded}${plainView(path)}#L${line}))`;
}

function renderSuggestion(
  suggestion: string | null,
  style: SuggestionStyle,
  { secrets }: SanitiseOptions,
): string | null {
  if (suggestion === null || style === "omitted") return null;
  const code = cleanText(suggestion).replace(/\n$/, "");
  const safe = shorten(scrubCode(code, secrets), MAX_FIELD_LENGTH);
  // Code that was altered, here or when its file was decoded, must not be one click from the branch.
  if (style === "committable" && safe === code && !code.includes("\uFFFD")) {
    // An empty fence deletes the lines, whereas one blank line would replace them.
    return suggestion === "" ? "```suggestion\n```" : codeBlock(code, "suggestion");
  }
  return code === "" ? "Suggested: delete these lines." : `Suggested:\n\n${codeBlock(safe)}`;
}

function detail(finding: PostedFinding, style: SuggestionStyle, options: SanitiseOptions): string {
  return paragraphs(
    sanitise(finding.body, {
      ...optionsFor(finding, options),
      takesSuggestion: style === "committable",
    }),
    renderRule(finding, options),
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
  return `- ${headline(finding, post, options)} · ${location(finding, post, options)}`;
}

function threadLink({ pull }: ReviewPost, commentId: number | null): string {
  return pull && commentId !== null ? ` · [thread](${commentUrl(pull.url, commentId)})` : "";
}

export function renderStillOpen(
  finding: ReviewPost["stillOpen"][number],
  post: ReviewPost,
  options: SanitiseOptions,
): string {
  const pointer = renderPointer({ ...finding, reopened: false }, post, options);
  return pointer + threadLink(post, finding.commentId);
}

export function renderFixed(
  { number, title, commentId }: ReviewPost["fixed"][number],
  post: ReviewPost,
  options: SanitiseOptions,
): string {
  return `- **${findingLabel(number)}**: ${sanitiseLine(title, options)}${threadLink(post, commentId)}`;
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

function hintFor(finding: PostedFinding, post: ReviewPost): string {
  if (post.pull?.handle === null) return REACTION_HINT;
  return isBlocking(post, finding) || isProtected(finding) ? DISPUTE_HINT : FEEDBACK_HINT;
}

export function renderInlineComment(
  finding: PostedFinding,
  post: ReviewPost,
  style: SuggestionStyle,
  options: SanitiseOptions,
): string {
  return paragraphs(
    headline(finding, post, options),
    detail(finding, style, options),
    hintFor(finding, post),
  );
}

/** The thread may sit on other lines than the finding, so a suggestion gets no button here. */
export function renderThreadReply(
  finding: PostedFinding,
  post: ReviewPost,
  options: SanitiseOptions,
): string {
  return paragraphs(
    `${headline(finding, post, options)} · ${location(finding, post, options)}`,
    detail(finding, "shown", options),
    hintFor(finding, post),
  );
}

export function renderFixedReply(
  fixed: ReviewPost["fixed"][number],
  headSha: string,
  options: SanitiseOptions,
): string {
  const news = `✅ **${findingLabel(fixed.number)}** is fixed in ${shortSha(headSha)}.`;
  return `${news} ${sanitiseLine(fixed.reason, options)}`.trimEnd();
}
