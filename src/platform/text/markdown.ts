import type { Root } from "mdast";
import { fromMarkdown } from "mdast-util-from-markdown";
import { gfmFromMarkdown } from "mdast-util-gfm";
import { gfm } from "micromark-extension-gfm";

import { collapseSpace } from "./lines.ts";

/** Parses as GitHub does. Offsets in the tree refer to `markdown`. */
export function parseMarkdown(markdown: string): Root {
  return fromMarkdown(markdown, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
}

function fenceFor(text: string, minimum: number): string {
  const runs = text.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((length, run) => Math.max(length, run.length + 1), minimum));
}

/** The fence is longer than any inside, so the text cannot close it. */
export function codeBlock(text: string, info = ""): string {
  const fence = fenceFor(text, 3);
  return `${fence}${info}\n${text}\n${fence}`;
}

export function codeSpan(text: string): string {
  const content = collapseSpace(text);
  const fence = fenceFor(content, 1);
  const pad = fence.length > 1 || content === "" ? " " : "";
  return `${fence}${pad}${content}${pad}${fence}`;
}
