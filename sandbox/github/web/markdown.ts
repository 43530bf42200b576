import { html, raw } from "hono/html";
import type { Code, Nodes, Table } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { toString } from "mdast-util-to-string";
import { gfm } from "micromark-extension-gfm";

import type { Html } from "./layout.ts";

type Rendered = Html | string | Rendered[];

const ELEMENTS: Partial<Record<Nodes["type"], string>> = {
  blockquote: "blockquote",
  delete: "del",
  emphasis: "em",
  listItem: "li",
  paragraph: "p",
  strong: "strong",
};
/** The only markup that stays markup: these exact tags, with no attributes. */
const PLAIN_TAG = /(<\/?(?:details|summary|sub|sup|b|i|code|kbd|br)>)/;

function element(name: string, content: Rendered): Rendered {
  return [raw(`<${name}>`), content, raw(`</${name}>`)];
}

function withoutComments(source: string): string {
  const [before = "", ...opened] = source.split("<!--");
  return (
    before +
    opened.map((part) => (part.includes("-->") ? part.slice(part.indexOf("-->") + 3) : "")).join("")
  );
}

function renderHtml(source: string): Rendered {
  return withoutComments(source)
    .split(PLAIN_TAG)
    .map((part, index) => (index % 2 === 1 ? raw(part) : part));
}

function renderSuggestion({ value }: Code, replaced: string[]): Html {
  const rows = [
    ...replaced.map((line) => ["deleted", `-${line}`]),
    ...(value === "" ? [] : value.split("\n")).map((line) => ["added", `+${line}`]),
  ];
  const lines = rows.map(([kind, text]) => html`<div class="code ${kind}">${text}</div>`);
  return html`<div class="box">
    <header>Suggested change</header>
    ${lines}
  </div>`;
}

function renderTable({ children }: Table): Rendered {
  const rows = children.map((row, index) =>
    element(
      "tr",
      row.children.map((cell) => element(index === 0 ? "th" : "td", render(cell))),
    ),
  );
  return element("table", rows);
}

function render(node: Nodes, replaced?: string[]): Rendered {
  if (node.type === "table") return renderTable(node);
  const inner =
    "children" in node ? node.children.map((child) => render(child, replaced)) : toString(node);
  switch (node.type) {
    case "code":
      return node.lang === "suggestion" && replaced
        ? renderSuggestion(node, replaced)
        : element("pre", node.value);
    case "inlineCode":
      return element("code", inner);
    case "heading":
      return element(`h${Math.min(node.depth + 2, 6)}`, inner);
    case "list":
      return element(node.ordered ? "ol" : "ul", inner);
    case "link":
      return /^https?:\/\//i.test(node.url)
        ? html`<a href="${node.url}" rel="noreferrer">${inner}</a>`
        : inner;
    case "html":
      return renderHtml(node.value);
    case "text":
      return node.value.split("\n").map((line, index) => (index > 0 ? [raw("<br>"), line] : line));
    case "break":
      return raw("<br>");
    case "thematicBreak":
      return raw("<hr>");
    default: {
      const name = ELEMENTS[node.type];
      return name ? element(name, inner) : inner;
    }
  }
}

/** `replaced` holds the lines that a suggestion in this comment stands for. Images show as their text. */
export function renderMarkdown(source: string, replaced?: string[]): Html {
  const tree = fromMarkdown(source, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
  return html`<div class="markdown">${render(tree, replaced)}</div>`;
}
