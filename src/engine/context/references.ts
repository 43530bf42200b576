import { folderOf } from "../../platform/code/paths.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import { isAside } from "../risk.ts";
import { definedAs, isComment, MAX_CODE_LINE_CHARS } from "./indentation.ts";
import { languageOf } from "./languages.ts";
import { wordFinder } from "./word-finder.ts";

const FILES_KEPT = { definition: 2, callers: 6 };
const MAX_LINES_A_FILE = 12;
/** How many lines of a file are decoded for a name: fewer once the name has proved common. */
const LINES_DECODED = { rare: 120, common: 2 };
const COMMON_FROM_LINES = 3000;
/** Bounds the copies of files that wait to be parsed. A file past it is cited by line only. */
const MAX_KEPT_BYTES = 2_000_000;
const IMPORT =
  /^\s*(?:import|from|use|using|export\s*(?:type\s*)?[{*]|#include)\b|^\s*[\w$]+,?\s*$/;
const NOT_OWN_CODE = /(?:^|\/)(?:node_modules|vendor|third_party|dist)\/|\.min\.js$/;

/** From this closeness on, two files share a folder or one of them names the other. */
export const LINKED = 100;

/** A name to look for, on behalf of a changed file. */
export interface Lookup {
  kind: "definition" | "callers";
  name: string;
  origin: string;
  /** The words of that file's imports. */
  originWords: ReadonlySet<string>;
}

export interface FileCopy {
  path: string;
  bytes: Uint8Array | null;
  /** How many lookups hold on to it. */
  holders: number;
}

export interface References {
  lookup: Lookup;
  /** How many files seem to define the name, and how many use it. */
  definingFiles: number;
  usingFiles: number;
  /** The closest of those that the lookup asks for, the closest first. */
  files: { copy: FileCopy; closeness: number; lines: number[] }[];
}

/** The word by which other files import this one. */
function moduleNameOf(path: string): string {
  const [name = "", folder = ""] = path.split("/").reverse();
  const stem = name.replace(/\..*/, "");
  return /^(?:index|mod|lib|__init__)$/.test(stem) || name.endsWith(".go") ? folder : stem;
}

function closenessOf({ kind, origin, originWords }: Lookup, path: string, bytes: Buffer): number {
  if (path === origin) return 4 * LINKED;
  const isNamed =
    kind === "definition"
      ? originWords.has(moduleNameOf(path))
      : bytes.includes(moduleNameOf(origin));
  const [ours, theirs] = [origin.split("/"), path.split("/")];
  const sharedFolders = ours.findIndex((folder, index) => folder !== theirs[index]);
  const links = 2 * Number(isNamed) + Number(folderOf(path) === folderOf(origin));
  const closeness = links * LINKED + sharedFolders;
  // A test comes after all other code.
  return isAside(path) && !isAside(origin) ? closeness - 5 * LINKED : closeness;
}

function roleOf(
  bytes: Buffer,
  word: string,
  start: number,
  lineStart: number,
): Lookup["kind"] | null {
  if (start - lineStart > MAX_CODE_LINE_CHARS) return null;
  const before = bytes.toString("utf8", lineStart, start);
  const [after = ""] = bytes
    .toString("utf8", start + word.length, start + MAX_CODE_LINE_CHARS)
    .split(/\r?\n/, 1);
  if (isComment(before + word) || IMPORT.test(before + word + after)) return null;
  return definedAs(before, word, after) ? "definition" : "callers";
}

/** Answers every lookup in one pass over the repository. */
export async function findReferences(
  lookups: readonly Lookup[],
  code: CodeSource,
  offLimits: ReadonlySet<string>,
): Promise<References[]> {
  const found = lookups.map((lookup): References => ({
    lookup,
    definingFiles: 0,
    usingFiles: 0,
    files: [],
  }));
  const byFamily = Map.groupBy(found, ({ lookup }) => languageOf(lookup.origin)?.family);
  const findWords = wordFinder(new Set(lookups.map(({ name }) => name)));
  const origins = new Set(lookups.map(({ origin }) => origin));
  const decoded = new Map<string, number>();
  let keptBytes = 0;

  function keep(references: References, file: References["files"][number]): void {
    file.copy.holders += 1;
    references.files.push(file);
    references.files.sort((a, b) => b.closeness - a.closeness);
    for (const { copy } of references.files.splice(FILES_KEPT[references.lookup.kind])) {
      copy.holders -= 1;
      if (copy.holders === 0) keptBytes -= copy.bytes?.length ?? 0;
    }
  }

  function add(path: string, view: Uint8Array): void {
    const bytes = Buffer.from(view.buffer, view.byteOffset, view.length);
    const byWord = new Map<string, Record<Lookup["kind"], number[]> & { seen: number }>();
    findWords(bytes, (word, line, start, lineStart) => {
      const lines = byWord.get(word) ?? { definition: [], callers: [], seen: 0 };
      byWord.set(word, lines);
      lines.seen += 1;
      const soFar = decoded.get(word) ?? 0;
      const isRare = soFar < COMMON_FROM_LINES || origins.has(path);
      if (lines.seen > LINES_DECODED[isRare ? "rare" : "common"]) return;
      decoded.set(word, soFar + 1);
      const role = roleOf(bytes, word, start, lineStart);
      if (!role || lines[role].length >= MAX_LINES_A_FILE) return;
      if (lines[role].at(-1) !== line) lines[role].push(line);
    });
    if (byWord.size === 0) return;

    const copy: FileCopy = { path, bytes: null, holders: 0 };
    for (const references of byFamily.get(languageOf(path)?.family) ?? []) {
      const { lookup } = references;
      const lines = byWord.get(lookup.name);
      if (lines?.definition.length) references.definingFiles += 1;
      if (lines?.callers.length) references.usingFiles += 1;
      if (!lines?.[lookup.kind].length) continue;
      keep(references, {
        copy,
        closeness: closenessOf(lookup, path, bytes),
        lines: lines[lookup.kind],
      });
    }
    if (copy.holders === 0 || keptBytes + bytes.length > MAX_KEPT_BYTES) return;
    copy.bytes = new Uint8Array(view);
    keptBytes += bytes.length;
  }

  const wants = (path: string): boolean =>
    byFamily.has(languageOf(path)?.family) && !offLimits.has(path) && !NOT_OWN_CODE.test(path);
  await code.scan({ wants, add, isFull: () => false });
  return found;
}
