import type { DiffLine } from "../../platform/diff/hunks.ts";
import type { FileDiff } from "../reading.ts";
import { around, charsIn, linesShownBy, type Row, rowsOf } from "./excerpts.ts";
import { definitionOn, isComment, namesCalledOn } from "./indentation.ts";
import {
  type Definition,
  definitionsAround,
  type LineRange,
  lengthOf,
  type Outline,
} from "./outline.ts";
import { outlineOf } from "./parse.ts";

/** A type, a constant or a callback is shown whole up to this length. */
const MAX_OTHER_LINES = 80;
/** What is shown on each side of a change when its function is too long for the budget. */
const WINDOW_LINES = 30;
const MAX_FUNCTION_CHARS = 10_000;
const HEADER_LINES = 3;
const CONSTANT = /\b[A-Z][A-Z\d]*(?:_[A-Z\d]+)+\b/g;

/** What the changes to one file lead to. */
export interface ChangedCode {
  /** The rest of each changed function. */
  rows: Row[];
  /** What the changed lines call, and the constants that they read. */
  used: string[];
  /** The definitions that were changed or removed, whose callers may break. */
  changed: string[];
}

/** The innermost named function, else a callback or another definition of modest length. */
function unitAround(outline: Outline, { kind, line }: DiffLine): Definition | undefined {
  // A removed line bears the number of the line after it, which may begin another function.
  const all = definitionsAround(outline, line).filter(
    ({ from }) => kind !== "removed" || from < line,
  );
  const modest = all.filter((each) => lengthOf(each) <= MAX_OTHER_LINES);
  return (
    all.findLast(({ isFunction, name }) => isFunction && name !== null) ??
    modest.find(({ isFunction }) => isFunction) ??
    all.findLast(({ isFunction }) => isFunction) ??
    modest.at(-1)
  );
}

function restOfUnits(
  units: ReadonlyMap<Definition | undefined, DiffLine[]>,
  lines: readonly string[],
  shown: Set<number>,
  room: number,
): Row[] {
  const rows: Row[] = [];
  let left = room;
  // The shortest come first, so that one long function does not crowd out all the others.
  const definitions = [...units.keys()].filter((unit) => unit !== undefined);
  for (const unit of definitions.sort((a, b) => lengthOf(a) - lengthOf(b))) {
    const windows = (units.get(unit) ?? []).map(({ line }): LineRange => {
      const { from, to } = around(line, WINDOW_LINES);
      return { from: Math.max(from, unit.from), to: Math.min(to, unit.to) };
    });
    const header = { from: unit.from, to: Math.min(unit.to, unit.from + HEADER_LINES - 1) };
    const fitting = [[unit], [header, ...windows], [header]]
      .map((ranges) => rowsOf(lines, ranges, shown))
      .find((choice) => charsIn(choice) <= Math.min(left, MAX_FUNCTION_CHARS));
    for (const row of fitting ?? []) {
      rows.push(row);
      shown.add(row.line);
    }
    left -= charsIn(fitting ?? []);
  }
  return rows;
}

/** `lines` is the file at the head: empty if it is deleted or could not be read. */
export async function readChangedCode(
  { file, hunks }: FileDiff,
  lines: readonly string[],
  room: number,
): Promise<ChangedCode> {
  const outline = await outlineOf(file.path, lines);
  const edits = hunks
    .flatMap((hunk) => hunk.lines)
    .filter(({ kind, text }) => kind !== "context" && text.trim() !== "");
  const code = edits.filter(({ text }) => !isComment(text));
  const added = code.filter(({ kind }) => kind === "added");
  const removed = code.filter(({ kind }) => kind === "removed");
  const addedLines = new Set(added.map(({ line }) => line));

  const used = [
    ...outline.calls.filter(({ line }) => addedLines.has(line)).map(({ name }) => name),
    // A call that was taken away did a job, which something must still do.
    ...(file.status === "removed" ? [] : removed.flatMap(({ text }) => namesCalledOn(text))),
    ...added.flatMap(({ text }) => text.match(CONSTANT) ?? []),
  ];
  if (file.status === "added") return { rows: [], used: [...new Set(used)], changed: [] };

  const units = Map.groupBy(edits, (edit) => unitAround(outline, edit));
  const changed = [
    ...removed.flatMap(({ text }) => {
      const defined = definitionOn(text);
      return defined && (defined.isFunction || /^\S/.test(text)) ? defined.name : [];
    }),
    ...Array.from(units).flatMap(([unit, inside]) => {
      if (!unit?.name || inside.every(({ text }) => isComment(text))) return [];
      // Whoever calls a constructor names its class.
      const isConstructor = /^(?:constructor|__init__|__construct|initialize)$/.test(unit.name);
      const owner = definitionsAround(outline, unit.from).findLast((each) => !each.isFunction);
      return (isConstructor ? owner?.name : unit.name) ?? [];
    }),
  ];
  return {
    rows: restOfUnits(units, lines, linesShownBy(hunks), room),
    used: [...new Set(used)],
    changed: [...new Set(changed)],
  };
}
