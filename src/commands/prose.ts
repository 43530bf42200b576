import type { Nodes } from "mdast";

import { cleanText } from "../text/lines.ts";
import { parseMarkdown } from "../text/markdown.ts";

/** One line of a comment, outside quotes and code blocks. */
export interface ProseLine {
  /** Code spans and HTML are each replaced by a placeholder, so nothing in them can match. */
  prose: string;
  /** With its code spans, for the note or learning that follows a command. */
  text: string;
}

const PLACEHOLDER = "\uFFFC";
const LINE_END: ProseLine = { prose: "\n", text: "\n" };
const INLINE_CONTAINERS = new Set(["emphasis", "strong", "delete", "link", "linkReference"]);

export function mayTeach(body: string): boolean {
  return /\/(?:feedback|remember)/i.test(body);
}

/** A cheap test that spares most comments the queue and the parser. */
export function mayHoldCommand(body: string): boolean {
  return body.includes("@") || mayTeach(body);
}

function piecesOf(node: Nodes): ProseLine[] {
  if (node.type === "text") return [{ prose: node.value, text: node.value }];
  if (node.type === "inlineCode") {
    return [{ prose: PLACEHOLDER, text: `\`${node.value.replaceAll("\n", " ")}\`` }];
  }
  if (node.type === "html") return [{ prose: PLACEHOLDER, text: "" }];
  if (node.type === "blockquote" || !("children" in node)) return [LINE_END];
  const pieces = node.children.flatMap(piecesOf);
  return INLINE_CONTAINERS.has(node.type) ? pieces : [LINE_END, ...pieces, LINE_END];
}

export function proseLines(body: string): ProseLine[] {
  const pieces = piecesOf(parseMarkdown(cleanText(body)));
  const linesOf = (key: keyof ProseLine): string[] =>
    pieces
      .map((piece) => piece[key])
      .join("")
      .split("\n");
  const texts = linesOf("text");
  return linesOf("prose")
    .map((prose, index) => ({ prose: prose.trim(), text: texts[index]?.trim() ?? "" }))
    .filter((line) => line.prose !== "");
}
