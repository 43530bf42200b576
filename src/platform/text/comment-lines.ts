// Not the parser in text/markdown.ts, which takes minutes on some comments that GitHub accepts.
import MarkdownIt, { type StateInline, type Token } from "markdown-it";

import { cleanText } from "./lines.ts";

type Parser = InstanceType<typeof MarkdownIt>;

const PLACEHOLDER = "\uFFFC";
/** An unclosed `<!--` or `<?` is scanned to the end of its paragraph, so only so many are tried. */
const MAX_HTML_OPENINGS = 200;
/** Past its own limit of depth, the parser would drop the rest of the comment. */
const DEEP_NESTING = /^((?:[ \t]{0,4}(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){8}).*/gm;

/** A cheap test that spares most comments the queue and the parser. */
export function mayHoldCommand(body: string): boolean {
  return /@|\/(?:feedback|remember|help|pause|stop|ignore|resume|ask)/i.test(body);
}

function commentParser(): Parser {
  const parser = new MarkdownIt("commonmark", { maxNesting: 100 }).enable("strikethrough");
  let openings = 0;
  parser.inline.ruler.before("html_inline", "spare", (state: StateInline, isLookahead) => {
    if (!/^<[!?]/.test(state.src.slice(state.pos, state.pos + 2))) return false;
    openings += 1;
    if (openings <= MAX_HTML_OPENINGS) return false;
    if (!isLookahead) state.pending += "<";
    state.pos += 1;
    return true;
  });
  return parser;
}

/** The lines outside quotes and code blocks, with each inline token as `write` gives it. */
function linesOf(body: string, parser: Parser, write: (token: Token) => string): string[] {
  const source = cleanText(body).replaceAll("\r", "\n").replace(DEEP_NESTING, "$1");
  let quotes = 0;
  return parser.parse(source, {}).flatMap(({ type, nesting, children }) => {
    if (type.startsWith("blockquote_")) quotes += nesting;
    if (quotes > 0 || !children) return [];
    const pieces = children.map((token) => (token.type.endsWith("break") ? "\n" : write(token)));
    return pieces.join("").split("\n");
  });
}

/** As a reader sees them. Code, HTML and images become a placeholder, so nothing in them matches. */
export function shownLines(body: string): string[] {
  return linesOf(body, commentParser(), ({ type, content, nesting }) => {
    if (type === "text") return content;
    return nesting === 0 ? PLACEHOLDER : "";
  });
}

/** As they were typed, Markdown and all, without HTML comments. */
export function typedLines(body: string): string[] {
  const markup = ["emphasis", "strikethrough", "link", "image", "autolink", "entity", "text_join"];
  return linesOf(body, commentParser().disable(markup), ({ type, content, markup }) => {
    if (type === "text_special") return markup;
    if (type === "html_inline" && content.startsWith("<!--")) return "";
    // A line break inside code or a tag starts no line, so neither can hold a command.
    return `${markup}${content}${markup}`.replaceAll("\n", " ");
  }).map((line) => line.trim());
}
