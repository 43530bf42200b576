import { type HunkData, type HunkTokens, tokenize } from "react-diff-view";
import { refractor } from "refractor";
import jsx from "refractor/jsx";
import toml from "refractor/toml";
import tsx from "refractor/tsx";

for (const language of [jsx, tsx, toml]) refractor.register(language);

/** Past this, as in minified code, highlighting would hold up the page. */
const MAX_HIGHLIGHTED_CHARS = 100_000;

/** Extensions that are not also a language's name or alias. */
const LANGUAGES = new Map([
  ["cjs", "js"],
  ["mjs", "js"],
  ["cts", "ts"],
  ["mts", "ts"],
  ["jsonc", "json"],
  ["rs", "rust"],
  ["h", "c"],
  ["cc", "cpp"],
  ["hpp", "cpp"],
  ["m", "objectivec"],
  ["pl", "perl"],
  ["svelte", "html"],
  ["vue", "html"],
]);

// react-diff-view expects the list of nodes that refractor returned before its version 4.
const highlighter = {
  highlight: (code: string, language: string) => refractor.highlight(code, language).children,
} as unknown as typeof refractor;

/** Null for a language that is not known, which then shows plain. */
export function highlight(path: string, hunks: HunkData[]): HunkTokens | null {
  const extension = path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
  const language = LANGUAGES.get(extension) ?? extension;
  const size = hunks
    .flatMap(({ changes }) => changes)
    .reduce((sum, { content }) => sum + content.length, 0);
  if (size > MAX_HIGHLIGHTED_CHARS || !refractor.listLanguages().includes(language)) return null;
  return tokenize(hunks, { highlight: true, refractor: highlighter, language });
}
