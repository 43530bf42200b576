import type { Nodes } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";

import { cleanText } from "../text/lines.ts";

// The parser is quadratic in these, and comments are the only inline HTML that matters here.
const BLOCKS_AND_CODE = {
  disable: { null: ["attention", "labelStartImage", "labelStartLink", "labelEnd", "htmlText"] },
};
// It is quadratic in depth too, and nobody nests a command this deep.
const DEEP_NESTING = /^((?:[ \t]*(?:>|[-*+][ \t]|\d{1,9}[.)][ \t])){8}).*/gm;

/** A line break inside a code span starts no new line, so the span cannot hold a command. */
function typedText({ type, position }: Nodes, source: string): string {
  if (type === "break") return "\n";
  const typed = source.slice(position?.start.offset, position?.end.offset);
  return type === "text" ? typed : typed.replaceAll("\n", " ");
}

function paragraphText(nodes: readonly Nodes[], source: string): string {
  const pieces = nodes.map((node) => ({ typed: typedText(node, source), type: node.type }));
  const typed = pieces.map((piece) => piece.typed).join("");
  const outsideCode = pieces
    .map((piece) => (piece.type === "text" ? piece.typed : " ".repeat(piece.typed.length)))
    .join("");
  let shown = "";
  for (let from = 0; ;) {
    const start = outsideCode.indexOf("<!--", from);
    const end = start === -1 ? -1 : typed.indexOf("-->", start + 2);
    if (end === -1) return shown + typed.slice(from);
    shown += typed.slice(from, start);
    from = end + "-->".length;
  }
}

function linesIn(node: Nodes, source: string): string[] {
  if (node.type === "blockquote" || !("children" in node)) return [];
  if (node.type !== "paragraph" && node.type !== "heading") {
    return node.children.flatMap((child) => linesIn(child, source));
  }
  return paragraphText(node.children, source)
    .split("\n")
    .map((line) => line.trim());
}

/** A comment's lines of prose as they were typed, Markdown and all, without HTML comments. */
export function sourceLines(body: string): string[] {
  const source = cleanText(body).replaceAll("\r", "\n").replace(DEEP_NESTING, "$1");
  return linesIn(fromMarkdown(source, { extensions: [BLOCKS_AND_CODE] }), source);
}
