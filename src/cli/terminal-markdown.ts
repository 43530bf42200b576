import { styleText } from "node:util";

import type { Nodes, Parents } from "mdast";

import { parseMarkdown } from "../platform/text/markdown.ts";
import { indent, printable } from "./terminal.ts";

function childrenOf(node: Parents, separator: string): string {
  return node.children.map(render).filter(Boolean).join(separator);
}

/** Markers and folds mean nothing here; the words in a fold's summary stay. */
function visibleHtml(html: string): string {
  const shown = html.split("<!--").map((part, index) => (index === 0 ? part : afterComment(part)));
  return printable(shown.join("").replace(/<[^<>]*>/g, "")).trim();
}

function afterComment(text: string): string {
  return text.split("-->").slice(1).join("-->");
}

function render(node: Nodes): string {
  switch (node.type) {
    case "root":
      return childrenOf(node, "\n\n");
    case "heading":
    case "strong":
      return styleText("bold", childrenOf(node, ""));
    case "blockquote":
      return indent(childrenOf(node, "\n"), "│ ");
    case "list":
      return childrenOf(node, node.children.some(({ spread }) => spread) ? "\n\n" : "\n");
    case "table":
      return childrenOf(node, "\n");
    case "listItem":
      return `- ${indent(childrenOf(node, "\n"), "  ").trimStart()}`;
    case "tableRow":
      return childrenOf(node, "  |  ");
    case "code": {
      const code = indent(printable(node.value), "    ");
      return node.lang === "suggestion" ? `Suggested change:\n${code}` : code;
    }
    case "inlineCode":
      return `\`${printable(node.value)}\``;
    case "html":
      return visibleHtml(node.value);
    case "break":
      return "\n";
    default:
      if ("children" in node) return childrenOf(node, "");
      return "value" in node ? printable(node.value) : "";
  }
}

export function markdownForTerminal(markdown: string): string {
  return render(parseMarkdown(markdown));
}

/** `text` is for a person at a terminal, and `markdown` for a page or a comment. */
export function printMarkdown(markdown: string, format: "text" | "markdown"): void {
  console.log(format === "text" ? markdownForTerminal(markdown) : printable(markdown));
}
