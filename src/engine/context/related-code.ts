import { decodeText } from "../../platform/code/file-content.ts";
import { countOf, splitLines } from "../../platform/text/lines.ts";
import { printablePath } from "../prompts/listing.ts";
import { around, charsIn, listRows, rowsOf } from "./excerpts.ts";
import { isComment } from "./indentation.ts";
import { definitionsAround, lengthOf, type LineRange, type Outline } from "./outline.ts";
import { outlineOf } from "./parse.ts";
import { type FileCopy, LINKED, type References } from "./references.ts";

const MAX_DEFINITION_LINES = 45;
const MAX_COMMENT_LINES = 5;
/** A caller up to this length is shown whole. */
const MAX_CALLER_LINES = 16;
const CALLERS_SHOWN = 3;
const CALLERS_LISTED = 10;

/** The lines of each file that the model has in view. */
export type ShownLines = Map<string, Set<number>>;

interface ParsedFile {
  lines: string[];
  outline: Outline;
}

interface Listing {
  /** Null when the file was not kept. */
  parse(copy: FileCopy): Promise<ParsedFile | null>;
  isShown(path: string, line: number): boolean;
  /** Adds the ranges under a heading. False if they are in view already or do not fit. */
  show(path: string, note: string, lines: string[], ranges: LineRange[]): boolean;
  say(text: string): void;
}

/** A definition's comment and decorators often hold its contract. */
function startOfComment(lines: readonly string[], from: number): number {
  let start = from;
  for (; start > Math.max(1, from - MAX_COMMENT_LINES); start -= 1) {
    const above = lines[start - 2] ?? "";
    if (!isComment(above) && !/^\s*(?:@|#\[)/.test(above)) break;
  }
  return start;
}

async function showDefinition(
  { lookup, files, definingFiles }: References,
  listing: Listing,
): Promise<void> {
  for (const { copy, closeness } of files) {
    // Among namesakes, one that nothing links to the change is a guess, and would mislead.
    if (closeness < (definingFiles > 1 ? LINKED : 0)) return;
    const file = await listing.parse(copy);
    const namesakes = file?.outline.definitions.filter(({ name }) => name === lookup.name) ?? [];
    // Overloads and forward declarations are short, and the body is the longest.
    const [definition] = namesakes.toSorted((a, b) => lengthOf(b) - lengthOf(a));
    if (!file || !definition) continue;
    const to = Math.min(definition.to, definition.from + MAX_DEFINITION_LINES - 1);
    const hasNamesakes = definingFiles > 1 || new Set(namesakes.map(({ from }) => from)).size > 1;
    const note = `defines ${lookup.name}${hasNamesakes ? ", a name that is also defined elsewhere" : ""}${to < definition.to ? `; it runs on to line ${definition.to}` : ""}`;
    if (listing.isShown(copy.path, definition.from) && listing.isShown(copy.path, to)) return;
    listing.show(copy.path, note, file.lines, [
      { from: startOfComment(file.lines, definition.from), to },
    ]);
    return;
  }
}

function callerRanges({ outline }: ParsedFile, line: number): LineRange[] {
  const functions = definitionsAround(outline, line).filter(({ isFunction }) => isFunction);
  const caller = functions.findLast(({ name }) => name !== null) ?? functions.at(-1);
  if (!caller) return [around(line, 2)];
  if (lengthOf(caller) <= MAX_CALLER_LINES) return [caller];
  // What becomes of the result is mostly below the call.
  const near = { from: Math.max(caller.from, line - 4), to: Math.min(caller.to, line + 6) };
  return [around(caller.from, 0), near];
}

async function showCallers(references: References, listing: Listing): Promise<void> {
  const { lookup, definingFiles, usingFiles } = references;
  const files = references.files.filter(
    ({ closeness }) => definingFiles <= 1 || closeness >= LINKED,
  );
  // The first use in each file comes before the second in any.
  const sites = files
    .flatMap(({ copy, lines, closeness }) =>
      lines
        .filter((line) => !listing.isShown(copy.path, line))
        .map((line, turn) => ({ copy, line, turn, isTest: closeness < 0 })),
    )
    .sort((a, b) => Number(a.isTest) - Number(b.isTest) || a.turn - b.turn);
  const others: string[] = [];
  let shown = 0;
  for (const { copy, line, isTest } of sites) {
    if (listing.isShown(copy.path, line)) continue;
    const file = shown < (isTest ? 1 : CALLERS_SHOWN) ? await listing.parse(copy) : null;
    if (
      file &&
      listing.show(copy.path, `uses ${lookup.name}`, file.lines, callerRanges(file, line))
    )
      shown += 1;
    else others.push(`${printablePath(copy.path)}:${line}`);
  }
  const rest = [
    ...others.slice(0, CALLERS_LISTED),
    ...(others.length > CALLERS_LISTED ? ["more lines of those files"] : []),
    ...(usingFiles > files.length ? [countOf(usingFiles - files.length, "other file")] : []),
  ];
  if (rest.length > 0) listing.say(`=== ${lookup.name} also occurs in ${rest.join(", ")}`);
}

/** Lists definitions and callers in the order given, within `room` characters. Adds to `shown`. */
export async function listRelatedCode(
  found: readonly References[],
  shown: ShownLines,
  room: number,
): Promise<string> {
  const entries: string[] = [];
  const parsed = new Map<FileCopy, ParsedFile>();
  let left = room;

  const listing: Listing = {
    async parse(copy) {
      if (!copy.bytes || parsed.has(copy)) return parsed.get(copy) ?? null;
      const lines = splitLines(decodeText(copy.bytes));
      const file = { lines, outline: await outlineOf(copy.path, lines) };
      parsed.set(copy, file);
      return file;
    },
    isShown: (path, line) => shown.get(path)?.has(line) ?? false,
    show(path, note, lines, ranges) {
      const inView = shown.get(path) ?? new Set();
      const rows = rowsOf(lines, ranges, inView);
      const heading = `=== ${printablePath(path)} (${note})`;
      if (rows.length === 0 || heading.length + charsIn(rows) > left) return false;
      for (const { line } of rows) inView.add(line);
      shown.set(path, inView);
      listing.say(`${heading}\n${listRows(rows)}`);
      return true;
    },
    say(text) {
      if (text.length > left) return;
      entries.push(text);
      left -= text.length + 1;
    },
  };
  for (const references of found) {
    // Nothing useful fits in less, and parsing on would be wasted.
    if (left < 200) break;
    await (references.lookup.kind === "definition" ? showDefinition : showCallers)(
      references,
      listing,
    );
  }
  return entries.join("\n");
}
