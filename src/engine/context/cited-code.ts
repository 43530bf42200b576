import type { FindingContent } from "../../contract/finding-content.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import { splitLines } from "../../platform/text/lines.ts";
import { printablePath } from "../prompts/listing.ts";
import { charsIn, listRows, type Row, rowsOf } from "./excerpts.ts";
import { definitionsAround, lengthOf, type LineRange, type Outline } from "./outline.ts";
import { outlineOf } from "./parse.ts";
import { readFiles } from "./read-files.ts";
import type { ShownLines } from "./related-code.ts";

const BUDGET_CHARS = 24_000;
const MAX_FILES = 25;
const MAX_CITATIONS_A_FINDING = 8;
const MAX_TEXT_CHARS = 4000;
const MAX_RANGE_LINES = 80;
/** A cited line comes with its whole function up to this length, and else with its neighbours. */
const MAX_FUNCTION_LINES = 50;
const NEIGHBOURS = 6;

/** `src/a.ts:12`, `a.ts:12-20, 31`, `a.ts#L12` and `a.ts lines 12-20`. */
const CITATION =
  /(?<![\w./@+[\]-])([\w./@+[\]-]{1,300}\.\w{1,10})`?(?::|#L|,? \(?lines? )(\d{1,7}(?:[-–]L?\d{1,7})?(?:, ?\d{1,7}(?:[-–]\d{1,7})?){0,5})/g;

export interface Citation extends LineRange {
  path: string;
}

/** The finding's own place, then each that its text names. A short name may stand for a `known` path. */
export function citationsOf(finding: FindingContent, known: readonly string[]): Citation[] {
  const { path: own, line, endLine, rationale, body } = finding;
  const text = `${rationale}\n${body}`.slice(0, MAX_TEXT_CHARS);
  const named = [...text.matchAll(CITATION)].flatMap(([, written = "", ranges = ""]) => {
    const name = written.replace(/^\.?\//, "");
    const paths = [own, ...known];
    const path = paths.includes(name) ? name : paths.find((each) => each.endsWith(`/${name}`));
    return ranges.split(",").map((range) => {
      const [from = 1, to = from] = range.split(/[-–]L?/).map(Number);
      return { path: path ?? name, from, to: Math.min(Math.max(from, to), from + MAX_RANGE_LINES) };
    });
  });
  const place = line === null ? [] : [{ path: own, from: line, to: endLine ?? line }];
  return [...place, ...named].slice(0, MAX_CITATIONS_A_FINDING);
}

/** The most that is worth showing of a citation, then the least. */
function choicesFor({ from, to }: LineRange, outline: Outline): LineRange[][] {
  const near = { from: from - NEIGHBOURS, to: to + NEIGHBOURS };
  const whole = definitionsAround(outline, from).findLast(
    ({ isFunction, name }) => isFunction && name,
  );
  if (!whole) return [[near]];
  if (lengthOf(whole) <= MAX_FUNCTION_LINES) return [[whole, { from, to }], [near]];
  return [[{ from: whole.from, to: whole.from }, near], [near]];
}

/** The cited code that is not `shown` already, as a listing. */
export async function listCitedCode(
  citations: readonly Citation[],
  shown: ShownLines,
  code: CodeSource,
): Promise<string> {
  const unseen = citations.filter(
    ({ path, from, to }) => !shown.get(path)?.has(from) || !shown.get(path)?.has(to),
  );
  const byPath = [...Map.groupBy(unseen, ({ path }) => path)].slice(0, MAX_FILES);
  const texts = await readFiles(
    code,
    byPath.map(([path]) => path),
  );

  const listings: string[] = [];
  let left = BUDGET_CHARS;
  for (const [path, cited] of byPath) {
    const lines = splitLines(texts.get(path) ?? "");
    const outline = await outlineOf(path, lines);
    const rowsFor = (ranges: LineRange[]): Row[] => rowsOf(lines, ranges, shown.get(path));
    const chosen: LineRange[] = [];
    for (const citation of cited) {
      const fits = (choice: LineRange[]): boolean =>
        charsIn(rowsFor([...chosen, ...choice])) <= left;
      chosen.push(...(choicesFor(citation, outline).find(fits) ?? []));
    }
    const rows = rowsFor(chosen);
    left -= charsIn(rows);
    if (rows.length > 0) listings.push(`=== ${printablePath(path)}\n${listRows(rows)}`);
  }
  return listings.join("\n");
}
