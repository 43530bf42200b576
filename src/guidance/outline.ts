// Guidance files need only their headings found, and may be a megabyte long: a full CommonMark
// parser takes seconds on that, and reads the `**` of a glob as emphasis.

export interface Line {
  /** From 1. */
  number: number;
  text: string;
  /** A `fence` opens or closes a block of `code`. A `comment` is part of an HTML comment. */
  kind: "text" | "fence" | "code" | "comment";
}

export interface Section {
  /** 0 for what stands above the first heading. */
  level: number;
  title: string;
  /** The heading as written. */
  heading: string;
  line: number;
  lines: Line[];
}

export interface Outline {
  /** The first is always the one of level 0. */
  sections: Section[];
  /** A block that runs to the end of the text, and so swallows any heading below it. */
  unclosed: { what: "code fence" | "comment"; line: number } | null;
}

interface Fence {
  marker: string;
  indent: number;
  line: number;
}

const HEADING = /^ {0,3}(#{1,6})(?=\s|$)/;
const UNDERLINE = /^ {0,3}(?:(={2,})|-{3,})\s*$/;
const FENCE = /^( {0,3}(?:(?:[-*+]|\d{1,9}[.)]) {1,4})?)(`{3,}|~{3,})/;
/** What any heading, underline, fence or comment holds. Most lines are spared the tests for each. */
const MARKUP = /[#`~]|--|==/;
const LIST_ITEM = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+/;
const NOT_A_PARAGRAPH = /^(?: {4}|\t|\s*(?:>|$|[-=*_]{3}))/;

/** LF line ends whatever saved it, no byte-order mark, and no blank space around it. */
export function tidy(text: string): string {
  return text.toWellFormed().replace(/\r\n?/g, "\n").trim();
}

/** The text of a bullet or numbered item. Null for any other line. */
export function listItem(line: string): string | null {
  const marker = LIST_ITEM.exec(line);
  return marker && line.slice(marker[0].length).trim();
}

export function textOf(lines: readonly Line[]): string {
  return lines.map((line) => line.text).join("\n");
}

/** Bullets and paragraphs, each with its wrapped lines joined. Comments and code are left out. */
export function paragraphsOf(
  lines: readonly Line[],
): { text: string; line: number; isItem: boolean }[] {
  const paragraphs: { text: string; line: number; isItem: boolean }[] = [];
  let continues = false;
  for (const { text, number, kind } of lines) {
    const isProse = kind === "text" && text.trim() !== "";
    const item = listItem(text);
    const last = paragraphs.at(-1);
    if (isProse && continues && last && item === null) last.text += ` ${text.trim()}`;
    else if (isProse) paragraphs.push({ text: item ?? text.trim(), line: number, isItem: !!item });
    continues = isProse;
  }
  return paragraphs.filter(({ text }) => text !== "");
}

function openedFence(text: string, line: number): Fence | null {
  const [opening = "", indent = "", marker] = FENCE.exec(text) ?? [];
  if (!marker || (marker.startsWith("`") && text.includes("`", opening.length))) return null;
  return { marker, indent: indent.length, line };
}

function closes(fence: Fence, text: string): boolean {
  const marker = text.trim();
  if (!marker.startsWith(fence.marker) || !/^(?:`+|~+)$/.test(marker)) return false;
  return text.indexOf(marker) <= fence.indent + 3;
}

/** `## Title ##` */
function withoutClosingHashes(title: string): string {
  const lastWord = title.lastIndexOf(" ") + 1;
  return /^#+$/.test(title.slice(lastWord)) ? title.slice(0, lastWord).trim() : title;
}

/** Only a paragraph of one line counts, so that frontmatter and a rule under a list do not. */
function underlinedTitle(lines: readonly Line[]): Line | null {
  const title = lines.at(-1);
  if (title?.kind !== "text" || lines.at(-2)?.text.trim()) return null;
  return NOT_A_PARAGRAPH.test(title.text) || LIST_ITEM.test(title.text) ? null : title;
}

/** Splits Markdown at its headings down to level `deepest`. One in code or a comment is text. */
export function outlineOf(markdown: string, deepest = 6): Outline {
  let section: Section = { level: 0, title: "", heading: "", line: 1, lines: [] };
  const sections = [section];
  let fence: Fence | null = null;
  let commentLine: number | null = null;
  let number = 0;

  function open(level: number, title: string, heading: string, line: number): void {
    section = { level, title, heading, line, lines: [] };
    sections.push(section);
  }

  for (const text of markdown.replace(/^\uFEFF/, "").split(/\r\n?|\n/)) {
    number += 1;
    if (fence) {
      if (closes(fence, text)) fence = null;
      section.lines.push({ number, text, kind: fence ? "code" : "fence" });
      continue;
    }
    if (commentLine === null && !MARKUP.test(text)) {
      section.lines.push({ number, text, kind: "text" });
      continue;
    }
    if (commentLine !== null || /^ {0,3}<!--/.test(text)) {
      commentLine = text.includes("-->") ? null : (commentLine ?? number);
      section.lines.push({ number, text, kind: "comment" });
      continue;
    }
    const [opening = "", hashes] = HEADING.exec(text) ?? [];
    if (hashes && hashes.length <= deepest) {
      open(hashes.length, withoutClosingHashes(text.slice(opening.length).trim()), text, number);
      continue;
    }
    const underline = UNDERLINE.exec(text);
    const title = underline && underlinedTitle(section.lines);
    if (underline && title && !HEADING.test(title.text)) {
      section.lines.pop();
      open(underline[1] ? 1 : 2, title.text.trim(), `${title.text}\n${text}`, title.number);
      continue;
    }
    fence = openedFence(text, number);
    section.lines.push({ number, text, kind: fence ? "fence" : "text" });
  }

  if (fence) return { sections, unclosed: { what: "code fence", line: fence.line } };
  return { sections, unclosed: commentLine ? { what: "comment", line: commentLine } : null };
}

/** A title as it is compared: in lower case, without emphasis, a colon or extra spaces. */
export function plainTitle(title: string): string {
  return title
    .toLowerCase()
    .replace(/[\s*_`:-]+/g, " ")
    .trim();
}
