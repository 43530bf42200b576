import { toString } from "mdast-util-to-string";
import { visit } from "unist-util-visit";

import { parseMarkdown } from "../../../src/platform/text/markdown.ts";

export const SECRET = "sk-fake-0123456789abcdef";
export const OPTIONS = { secrets: [SECRET], webUrl: "https://github.example/acme/shop" };

/** Everything in `markdown` that GitHub or a bot would act on, found by parsing it afresh. */
export function liveContent(markdown: string, allowedHtml: string[] = []): string[] {
  const found: string[] = [];
  const tree = parseMarkdown(`${markdown}\n\nsentinel`);
  const last = tree.children.at(-1)!;
  if (last.type !== "paragraph" || toString(last) !== "sentinel") found.push("unclosed block");
  if (markdown.includes(SECRET)) found.push("secret");
  if (markdown.includes("<!-- winnow:")) found.push("marker");
  if (/^\s*\/[a-z][\w-]*(\s|$)/im.test(markdown)) found.push("command");

  visit(tree, (node) => {
    const isRunOfText = node.type === "paragraph" || node.type === "tableCell";
    if (isRunOfText && toString(node).includes(SECRET)) found.push("secret");
    if (node.type === "html" && !allowedHtml.includes(node.value)) found.push(`html ${node.value}`);
    if (/image|definition|Reference/i.test(node.type)) found.push(node.type);
    if (node.type === "code" && node.lang === "suggestion") found.push("suggestion");
    if (node.type === "text" && /@\w|#\d|\bGH-\d/i.test(node.value)) found.push(node.value);
    if (node.type === "link") {
      const url = URL.parse(node.url);
      const isLocal = url?.origin === "https://github.example";
      if (!isLocal || /\/(issues|pull)\/\d/.test(url.pathname)) found.push(`link ${node.url}`);
    }
  });
  return found;
}
