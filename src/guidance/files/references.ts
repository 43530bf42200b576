import { posix } from "node:path";
import { unescape } from "node:querystring";

import MarkdownIt from "markdown-it";

import { folderOf } from "../../platform/code/paths.ts";
import { collapseSpace } from "../../platform/text/lines.ts";
import { outlineOf } from "../outline.ts";

/** An `@path` import belongs to the text that holds it. A link only points to further reading. */
export interface Reference {
  written: string;
  isImport: boolean;
}

const parser = new MarkdownIt("zero").enable(["backticks", "link", "image"]);

const IMPORT = /(?<![^\s(*_])@((?:\\ |[^\s`<>()[\]"'])+)/g;
const DEFINITION = /^ {0,3}\[[^\]]+\]:\s*<?([^\s>]+)/;
const DOCUMENT = /\.(?:md[cx]?|markdown)$/i;
const MAX_LINE_CHARS = 4000;

function linkTo(href: string): Reference[] {
  const written = unescape(href.replace(/[#?].*/, "")).replace(/^mdc:\/?/, "/");
  // Cursor saves a file that was attached to a rule as a link of its own scheme.
  const isImport = href.startsWith("mdc:");
  const isInRepository = !/^(?:[a-z][\w+.-]*:|\/\/)/i.test(written);
  return isInRepository && DOCUMENT.test(written) ? [{ written, isImport }] : [];
}

function referencesOn(line: string): Reference[] {
  const tokens = parser.parseInline(line.slice(0, MAX_LINE_CHARS), {})[0]?.children ?? [];
  const inline = tokens.flatMap((token): Reference[] => {
    if (token.type === "link_open") return linkTo(String(token.attrGet("href")));
    if (token.type !== "text") return [];
    return Array.from(token.content.matchAll(IMPORT), ([, path = ""]) => ({
      written: path.replaceAll("\\ ", " ").replace(/#.*|(?<![.,;:!?*_])[.,;:!?*_]+$/, ""),
      isImport: true,
    }));
  });
  return [...inline, ...linkTo(DEFINITION.exec(line)?.[1] ?? "")];
}

/** The imports and the links to documents in a text, outside its code and its comments. */
export function referencesIn(markdown: string): Reference[] {
  return outlineOf(markdown, 0)
    .sections.flatMap(({ lines }) => lines)
    .filter(({ kind, text }) => kind === "text" && /@|\][(:]/.test(text))
    .flatMap(({ text }) => referencesOn(text));
}

/** The paths that a reference may mean: from the file that holds it, or from the root. */
export function pathsMeant({ written }: Reference, holders: readonly string[]): string[] {
  const folders = written.startsWith("/") ? [""] : [...holders.map(folderOf), ""];
  return folders.map((folder) => posix.join(".", folder, written));
}

/** Not `@alice` or `@types/node`, which are words and no mistake. */
export function isMeantAsFile({ written }: Reference): boolean {
  return DOCUMENT.test(written) || /^(?:\.{1,2}|~)\//.test(written);
}

/** True of a line such as `@AGENTS.md` or `See [AGENTS.md](./AGENTS.md).`, and of a link's target. */
function pointsToAgents(line: string): boolean {
  const rest = line.replace(/@?(?:\.\/)?agents\.md/gi, "");
  if (rest === line) return false;
  const words = rest.match(/\p{L}+/gu) ?? [];
  return words.length === 0 || (words.length <= 12 && /\b(?:see|read|refer|follow)\b/i.test(rest));
}

/** Many a CLAUDE.md says no more than where the instructions are. */
export function onlyPointsToAgents(text: string): boolean {
  const lines = text
    .split("\n")
    .filter((line) => !/^(?:$|# |<!--.*-->$)/.test(collapseSpace(line)));
  return lines.length > 0 && lines.every(pointsToAgents);
}
