import type { Nodes } from "mdast";

import { cleanText } from "../text/lines.ts";
import { parseMarkdown } from "../text/markdown.ts";

const PLACEHOLDER = "\uFFFC";
const INLINE_CONTAINERS = new Set(["emphasis", "strong", "delete", "link", "linkReference"]);

export function mayTeach(body: string): boolean {
  return /\/(?:feedback|remember)/i.test(body);
}

/** A cheap test that spares most comments the queue and the parser. */
export function mayHoldCommand(body: string): boolean {
  return body.includes("@") || mayTeach(body);
}

function proseOf(node: Nodes): string {
  if (node.type === "text") return node.value;
  if (node.type === "inlineCode" || node.type === "html") return PLACEHOLDER;
  if (node.type === "blockquote" || !("children" in node)) return "\n";
  const prose = node.children.map(proseOf).join("");
  return INLINE_CONTAINERS.has(node.type) ? prose : `\n${prose}\n`;
}

/**
 * A comment's lines as a reader sees them, outside quotes and code blocks. Code spans and HTML are
 * each replaced by a placeholder, so nothing in them can match.
 */
export function proseLines(body: string): string[] {
  return proseOf(parseMarkdown(cleanText(body))).split("\n");
}
