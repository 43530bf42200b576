import { collapseSpace } from "../../platform/text/lines.ts";
import { outlineOf, paragraphsOf, plainTitle, type Section } from "../outline.ts";

const HEADING = "## Team rules";
/** What would make a bullet's text a list, a heading, a quotation or a code block. */
const BLOCK_MARKERS = /^(?:(?:[-*+•>]|#+|\d{1,9}[.)]) |(?:`{3,}|~{3,}) ?)+/;

/** A section titled "Team rules", and its subsections. */
function teamRulesSections(markdown: string): Section[] {
  const { sections } = outlineOf(markdown);
  const start = sections.findIndex(({ title }) => plainTitle(title) === "team rules");
  const level = sections[start]?.level;
  if (level === undefined) return [];
  const end = sections.findIndex((section, index) => index > start && section.level <= level);
  return sections.slice(start, end === -1 ? undefined : end);
}

export function teamRulesOf(markdown: string): string[] {
  return teamRulesSections(markdown)
    .flatMap(({ lines }) => paragraphsOf(lines))
    .flatMap(({ text, isItem }) => (isItem ? text : []));
}

/** One line, without a bullet, that starts with a capital and ends a sentence. Blank if wordless. */
export function tidyRule(text: string): string {
  const sentence = collapseSpace(text.toWellFormed()).replace(BLOCK_MARKERS, "");
  if (!/[\p{L}\p{N}]/u.test(sentence)) return "";
  // Only a plain word is capitalised: `fetchUser` and `console.log` mean what they spell.
  const capitalised = sentence.replace(/^\p{Ll}(?=[\p{Ll}'’]*(?:[,:]? |$))/u, (letter) =>
    letter.toUpperCase(),
  );
  return /[.!?。！？]["')”]?$/.test(capitalised) ? capitalised : `${capitalised}.`;
}

function identityOf(rule: string): string {
  return tidyRule(rule).normalize("NFC").toLowerCase().replace(/[.!]$/, "");
}

/** The skill with `rule` as the last bullet of its team rules. Null if it has that rule already. */
export function withTeamRule(markdown: string, rule: string): string | null {
  const identity = identityOf(rule);
  if (teamRulesOf(markdown).some((known) => identityOf(known) === identity)) return null;

  const section = teamRulesSections(markdown).at(-1);
  if (!section) return `${markdown.trimEnd()}\n\n${HEADING}\n\n- ${rule}\n`.trimStart();

  const filled = section.lines.filter(({ text }) => text.trim() !== "");
  // A thematic break closes the section, so the rule goes above it.
  if (/^\s*[-*_]{3,}\s*$/.test(filled.at(-1)?.text ?? "")) filled.pop();
  const last = filled.at(-1);
  const after = last?.number ?? section.line + section.heading.split("\n").length - 1;
  const continuesList = last?.kind === "text" && paragraphsOf(section.lines).at(-1)?.isItem;
  const lines = markdown.split("\n");
  const gap = lines[after] === "" ? [] : [""];
  lines.splice(after, 0, ...(continuesList ? [] : [""]), `- ${rule}`, ...gap);
  return lines.join("\n");
}
