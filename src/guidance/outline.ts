// Not the parser in text/markdown.ts, whose tree for a megabyte of rules outgrows a Worker's memory.
import MarkdownIt, { type Token } from "markdown-it";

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

const LIST_ITEM = /^\s*(?:[-*+•]|\d{1,9}[.)])\s+/;
const STRUCTURE = new Set(["heading_open", "fence", "html_block"]);
/** A heading to follow any text. A block that swallows it was never closed. */
const END = "\n\n# end";

const parser = new MarkdownIt("commonmark", { maxNesting: 100 });
parser.core.ruler.enableOnly("block");
parser.block.ruler.disable("reference");
// Lists and paragraphs are parsed and then forgotten, so that memory does not grow with them.
parser.block.State = class extends parser.block.State {
  override push(type: string, tag: string, nesting: -1 | 0 | 1): Token {
    const isTitle = type === "inline" && this.tokens.at(-1)?.type === "heading_open";
    const token = super.push(type, tag, nesting);
    if (!isTitle && !STRUCTURE.has(type)) this.tokens.pop();
    return token;
  }
};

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

function structureOf(text: string): Token[] {
  const plain = text
    // Prompts are written with tags such as <rules>, which as HTML would swallow the next heading.
    .replace(/^(?![ \t]*<!--)([ \t\d>*+.)-]*)</gm, "$1&lt;")
    .replace(/^( {0,3}#{1,6})[^\S \n]/gm, "$1 ")
    // Past its limit of depth, the parser would drop the rest of the text.
    .replace(/^((?:[ \t]{0,4}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){8}).*/gm, "$1");
  return parser.parse(plain + END, {});
}

/** One in a quotation does not count. Nor does frontmatter, whose last line reads as an underline. */
function opensSection({ markup, level, map }: Token, lines: readonly Line[]): boolean {
  const [start = 0, end = 0] = map ?? [];
  if (markup.startsWith("#")) return /^ {0,3}#/.test(lines[start]?.text ?? "");
  const above = lines[start - 1]?.text.trim() ?? "";
  const isRuled = /={2}|-{3}/.test(lines[end - 1]?.text ?? "");
  return level === 0 && end - start === 2 && isRuled && (above === "" || above.startsWith("#"));
}

/** Splits Markdown at its headings down to level `deepest`. One in code or a comment is text. */
export function outlineOf(markdown: string, deepest = 6): Outline {
  const source = markdown.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n");
  const texts = source.split("\n");
  const lines = texts.map((text, index): Line => ({ number: index + 1, text, kind: "text" }));
  let section: Section = { level: 0, title: "", heading: "", line: 1, lines: [] };
  const outline: Outline = { sections: [section], unclosed: null };
  let sectionStart = 0;

  const tokens = structureOf(source);
  for (const [index, token] of tokens.entries()) {
    const [start = 0, end = 0] = token.map ?? [];
    const level = Number(token.tag.slice(1));
    if (token.type === "fence" || token.type === "html_block") {
      const isFence = token.type === "fence";
      for (const line of lines.slice(start, end)) {
        const isEdge = line.number === start + 1 || line.number === end;
        if (isFence) line.kind = isEdge && line.text.includes(token.markup) ? "fence" : "code";
        else line.kind = "comment";
      }
      if (end > lines.length + 1) {
        outline.unclosed = { what: isFence ? "code fence" : "comment", line: start + 1 };
      }
    } else if (token.type === "heading_open" && level <= deepest && opensSection(token, lines)) {
      section.lines = lines.slice(sectionStart, start);
      const title = tokens[index + 1]?.content.trim() ?? "";
      const heading = texts.slice(start, end).join("\n");
      section = { level, title, heading, line: start + 1, lines: [] };
      outline.sections.push(section);
      sectionStart = end;
    }
  }
  section.lines = lines.slice(sectionStart);
  return outline;
}

/** A title as it is compared: in lower case, without emphasis, a colon or extra spaces. */
export function plainTitle(title: string): string {
  return title
    .toLowerCase()
    .replace(/[\s*_`:-]+/g, " ")
    .trim();
}
