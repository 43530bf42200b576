import type { CodeSource } from "../../platform/code/source.ts";
import { headLines, parseHunks } from "../../platform/diff/hunks.ts";
import { splitLines } from "../../platform/text/lines.ts";
import type { EnginePorts } from "../input.ts";
import { type Part, splitIntoParts } from "../parts.ts";
import type { FileDiff, LoadedDiffs } from "../reading.ts";
import { isAside } from "../risk.ts";
import { readChangedCode } from "./changed-code.ts";
import { charsIn, linesShownBy, type Row, widenHunks } from "./excerpts.ts";
import { languageOf } from "./languages.ts";
import { readFiles, unlessUnavailable } from "./read-files.ts";
import { findReferences, type Lookup } from "./references.ts";
import { listRelatedCode, type ShownLines } from "./related-code.ts";

/** Characters for one part. A split change gets half, so that its cap pays for more parts. */
const BUDGET = { functions: 24_000, related: 8000 };
/** One test file may take this much of the budget for functions. */
const TEST_FILE_CHARS = 2000;
/** A larger change gets no context: it needs its cap, and the memory, for the diff itself. */
const MAX_PARTS = 8;
const MAX_FILES_A_PART = 25;
const MAX_LOOKUPS = { definition: 40, callers: 16 };
const IMPORT_LINES = 150;
/** An import in any language, or one path of Go's import block. */
const IMPORT_LINE = /\b(?:import|from|require|use|using|include|mod)\b|^\s*(?:\w+ )?"[^"]+"$/;

/** Names that the standard libraries use. A namesake in the repository is seldom what is meant. */
const COMMON_NAMES = new Set(
  `add all any append apply assert bool call catch clone close collect concat contains delete
  describe dict Err Error Errorf eval expect filter find float for forEach format from get has
  includes indexOf init insert int into isinstance items iter join keys len length list log main
  make map max min new next pop print printf push range read reduce remove replace require run
  Set set size sizeof slice Some sort split Sprintf str String sum super test then toString trim
  tuple type unwrap update values write`.split(/\s+/),
);

/** What a part's first request holds beyond its diff. Plain data, so that the journal can store it. */
interface PartContext {
  /** For each changed file, the unchanged lines that complete its changed functions. */
  functions: { path: string; rows: Row[] }[];
  /** Definitions and callers, as a listing. */
  related: string;
}

/** The change as reviewers see it, with each changed function whole. */
export interface ChangeInContext {
  diffs: FileDiff[];
  parts: (Part & Pick<PartContext, "related">)[];
}

interface PartDraft {
  functions: PartContext["functions"];
  lookups: Lookup[];
  shown: ShownLines;
}

/** The file as its patch gives it, when the diff holds all of it. */
function linesOfNewFile({ file }: FileDiff): string[] | null {
  const [hunk, another] = file.status === "added" ? parseHunks(file.patch) : [];
  const lines = hunk && !another ? headLines(hunk) : [];
  return lines.length > 0 && lines.every(({ kind }) => kind === "added")
    ? lines.map(({ text }) => text)
    : null;
}

/** The file at the head. Empty if it does not match the diff, as a link or an altered archive would not. */
function linesAtHead(diff: FileDiff, texts: ReadonlyMap<string, string>): string[] {
  const lines = linesOfNewFile(diff) ?? splitLines(texts.get(diff.file.path) ?? "");
  const matches = diff.hunks.flatMap(headLines).every(({ line, text }) => lines[line - 1] === text);
  return matches ? lines : [];
}

function sourcesAmong(diffs: readonly FileDiff[]): FileDiff[] {
  return diffs
    .filter(({ file, hunks }) => hunks.length > 0 && languageOf(file.path))
    .slice(0, MAX_FILES_A_PART);
}

/** Takes one from each list in turn, so that no file and neither kind uses up the budget. */
function interleave<Item>(lists: readonly Item[][]): Item[] {
  const ranked = lists.flatMap((list) => list.map((item, turn) => ({ item, turn })));
  return ranked.sort((a, b) => a.turn - b.turn).map(({ item }) => item);
}

async function draftPart(
  diffs: readonly FileDiff[],
  texts: ReadonlyMap<string, string>,
  room: number,
): Promise<PartDraft> {
  const sources = sourcesAmong(diffs);
  const shown: ShownLines = new Map(
    diffs.map(({ file, hunks }) => [file.path, linesShownBy(hunks)]),
  );
  const hasOtherCode = sources.some(({ file }) => !isAside(file.path));
  const functions: PartContext["functions"] = [];
  const wanted: Record<Lookup["kind"], Lookup[][]> = { definition: [], callers: [] };
  let left = room;

  for (const [index, diff] of sources.entries()) {
    const { path } = diff.file;
    const lines = linesAtHead(diff, texts);
    const isTest = hasOtherCode && isAside(path);
    // A file leaves some room for those after it.
    const share = index === sources.length - 1 ? left : left * 0.7;
    const { rows, used, changed } = await readChangedCode(
      diff,
      lines,
      isTest ? Math.min(share, TEST_FILE_CHARS) : share,
    );
    left -= charsIn(rows);
    if (rows.length > 0) functions.push({ path, rows });
    for (const { line } of rows) shown.get(path)?.add(line);
    if (isTest) continue;

    const imports = lines.slice(0, IMPORT_LINES).filter((line) => IMPORT_LINE.test(line));
    const originWords = new Set(imports.join("\n").match(/[\w-]+/g));
    const lookUp = (kind: Lookup["kind"], names: string[]): number =>
      wanted[kind].push(
        names
          .filter((name) => name.length > 2 && !COMMON_NAMES.has(name))
          .map((name) => ({ kind, name, origin: path, originWords })),
      );
    lookUp("definition", used);
    lookUp("callers", changed);
  }

  const lookups = interleave(
    (["callers", "definition"] as const).map((kind) => {
      const byName = Map.groupBy(interleave(wanted[kind]), ({ name }) => name);
      return Array.from(byName.values(), (same) => same.slice(0, 1))
        .flat()
        .slice(0, MAX_LOOKUPS[kind]);
    }),
  );
  return { functions, lookups, shown };
}

/** The context of every part, from one read of its changed files and one pass over the repository. */
async function gatherContext(
  parts: readonly (readonly FileDiff[])[],
  code: CodeSource,
  skippedPaths: readonly string[],
): Promise<PartContext[]> {
  const scale = parts.length > 1 ? 0.5 : 1;
  const toRead = parts
    .flatMap(sourcesAmong)
    .filter((diff) => diff.file.status !== "removed" && !linesOfNewFile(diff));
  const texts = await readFiles(
    code,
    toRead.map(({ file }) => file.path),
  );
  const drafts: PartDraft[] = [];
  for (const diffs of parts) drafts.push(await draftPart(diffs, texts, BUDGET.functions * scale));

  const all = drafts.flatMap(({ lookups }) => lookups);
  const references =
    all.length > 0 ? await unlessUnavailable(findReferences(all, code, new Set(skippedPaths))) : [];

  const contexts: PartContext[] = [];
  for (const { functions, lookups, shown } of drafts) {
    const found = references?.filter(({ lookup }) => lookups.includes(lookup)) ?? [];
    const related = await listRelatedCode(found, shown, BUDGET.related * scale);
    contexts.push({ functions, related });
  }
  return contexts;
}

/** Parts are cut by the diff alone, so what GitHub gives of the context never moves a file. */
export async function readWithContext(
  { diffs, skipped }: Pick<LoadedDiffs, "diffs" | "skipped">,
  { code, journal }: Pick<EnginePorts, "code" | "journal">,
): Promise<ChangeInContext> {
  if (diffs.length === 0) return { diffs, parts: [] };
  const contexts = await journal.once("context", async () => {
    const parts = splitIntoParts(diffs);
    if (parts.length > MAX_PARTS) return [];
    const pieces = Map.groupBy(
      parts.flatMap(({ paths }) => paths),
      (path) => path,
    );
    const unsplit = diffs.filter(({ file }) => pieces.get(file.path)?.length === 1);
    const byPath = new Map(unsplit.map((diff) => [diff.file.path, diff]));
    return gatherContext(
      parts.map(({ paths }) => paths.flatMap((path) => byPath.get(path) ?? [])),
      code,
      skipped.flatMap(({ path, reason }) => (reason === "already_reviewed" ? [] : path)),
    );
  });

  const added = new Map(
    contexts.flatMap(({ functions }) => functions.map(({ path, rows }) => [path, rows])),
  );
  function widen(diff: FileDiff): FileDiff {
    const rows = added.get(diff.file.path);
    return rows ? { ...diff, hunks: widenHunks(diff.hunks, rows) } : diff;
  }
  return {
    diffs: diffs.map(widen),
    parts: splitIntoParts(diffs, widen).map((part, index) => ({
      ...part,
      related: contexts[index]?.related ?? "",
    })),
  };
}
