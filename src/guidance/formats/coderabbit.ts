import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";

import type { Format, Loaded, Passage } from "./format.ts";
import { globProblem, rootedPatterns, scopeOf } from "./globs.ts";

/** The YAML parser takes seconds on more, and CodeRabbit's own limits keep a real file far below. */
const MAX_CHARS = 300_000;

/** A filter with `!` leaves files out. If there is one without, only what those match is reviewed. */
function skippedBy(filters: readonly string[]): string[] {
  const excluded = filters.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const included = rootedPatterns(filters.filter((glob) => !glob.startsWith("!")))
    .filter((pattern) => !pattern.startsWith("!"))
    .flatMap((pattern) => [
      `!${pattern}`,
      ...(/\*[^/]*$/.test(pattern) ? [] : [`!${pattern.replace(/\/$/, "")}/**`]),
    ]);
  const allOthers = included.length > 0 ? ["*", "!*/", ...included] : [];
  return [...allOthers, ...rootedPatterns(excluded)];
}

function load(source: string): Loaded {
  if (source.length > MAX_CHARS)
    return { warnings: ["it is over 300,000 characters, and is ignored."] };
  const lineCounter = new LineCounter();
  const document = parseDocument(source, { lineCounter, logLevel: "silent", merge: true });
  const [error] = document.errors;
  if (error) {
    const cause = error.message.replace(/ at line \d+.*/s, "");
    return { warnings: [`line ${error.linePos?.[0].line ?? 1}: ${cause}. The file is ignored.`] };
  }
  const warnings: string[] = [];
  const resolved = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  const rangeOf = (node: unknown): number[] => (isNode(node) && node.range) || [0, 0];
  const lineOf = (node: unknown): number => lineCounter.linePos(rangeOf(node)[0] ?? 0).line;
  const fieldOf = (node: unknown, key: string): unknown =>
    isMap(node) ? resolved(node.get(key, true)) : undefined;
  const textOf = (node: unknown): string =>
    isScalar(node) && typeof node.value === "string" ? node.value.trim() : "";

  function listAt(key: string): unknown[] {
    const misplaced = fieldOf(document.contents, key);
    if (misplaced) warnings.push(`line ${lineOf(misplaced)}: ${key} belongs under reviews.`);
    const node = fieldOf(fieldOf(document.contents, "reviews"), key);
    if (isSeq(node)) return node.items.map(resolved);
    const isEmpty = !node || (isScalar(node) && node.value === null);
    if (!isEmpty) warnings.push(`line ${lineOf(node)}: reviews.${key} must be a list.`);
    return [];
  }

  const passages = listAt("path_instructions").flatMap((entry): Passage[] => {
    const [glob, node] = [textOf(fieldOf(entry, "path")), fieldOf(entry, "instructions")];
    if (!glob || !textOf(node)) {
      warnings.push(`line ${lineOf(entry)}: this entry needs a path and instructions, as text.`);
      return [];
    }
    const { scope, warnings: doubts } = scopeOf("", [glob], lineOf(entry));
    warnings.push(...doubts);
    const [start, end] = rangeOf(node);
    return [{ text: textOf(node), line: lineOf(node), scope, written: source.slice(start, end) }];
  });

  let hasLostInclusion = false;
  const filters = listAt("path_filters").flatMap((entry) => {
    // Unquoted, `!dist/**` is a YAML tag on an empty value.
    const glob = textOf(entry) || (isScalar(entry) && entry.tag) || "";
    const problem = glob ? globProblem(glob) : "this is not a glob";
    if (!problem) return glob;
    hasLostInclusion ||= !glob.startsWith("!");
    warnings.push(`line ${lineOf(entry)}: ${problem}, so this filter has no effect.`);
    return [];
  });
  // With one inclusion lost, the others would hide the files that it names.
  const usable = hasLostInclusion ? filters.filter((glob) => glob.startsWith("!")) : filters;
  return {
    passages,
    skip: skippedBy(usable),
    warnings,
    unused: "It has no path_instructions or path_filters.",
  };
}

/** CodeRabbit's `reviews.path_instructions` and `reviews.path_filters`. */
export const coderabbit: Format = {
  kind: "rules_file",
  path: /^\.coderabbit\.ya?ml$/i,
  firstOf: [".coderabbit.yaml", ".coderabbit.yml"],
  load: ({ text }) => load(text),
};
