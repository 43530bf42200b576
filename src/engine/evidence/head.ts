import type { CodeSource } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { headLines, parseHunks } from "../../platform/diff/hunks.ts";
import { splitLines } from "../../platform/text/lines.ts";
import { type Excerpt, type Match, matchQuote } from "../locate.ts";
import { withoutNumbering } from "../prompts/listing.ts";
import { asStoredInNotebook, isNotebook } from "../survey/notebook.ts";

interface FoundQuote {
  match: Match;
  excerpt: Excerpt;
}

/** The code at the head commit, taken from the patches where they suffice. */
export interface Head {
  files: readonly ChangedFile[];
  changedFile(path: string): ChangedFile | undefined;
  /** Null for a file that is deleted, missing or unreadable. */
  read(path: string): Promise<Excerpt | null>;
  find(path: string, quote: string, nearLine: number | null): Promise<FoundQuote | null>;
}

/** A fragment counts on the very line that was named; anywhere else, whole lines come first. */
function findInExcerpt(
  excerpt: Excerpt,
  quote: string,
  nearLine: number | null,
): FoundQuote | null {
  const nearest = matchQuote(excerpt, quote, nearLine, "any");
  if (!nearest) return null;
  if (nearest.whole || nearest.line === nearLine) return { match: nearest, excerpt };
  return { match: matchQuote(excerpt, quote, nearLine, "whole_lines") ?? nearest, excerpt };
}

function findInPatch(file: ChangedFile, quote: string, nearLine: number): FoundQuote | null {
  const lines = parseHunks(file.patch)
    .map(headLines)
    .find((hunk) => hunk.some(({ line }) => line === nearLine));
  const first = lines?.[0];
  if (!lines || !first) return null;
  const excerpt = { firstLine: first.line, lines: lines.map(({ text }) => text) };
  const found = findInExcerpt(excerpt, quote, nearLine);
  if (!found) return null;
  // A hunk ends on unchanged lines unless the file ends there. On that edge it hides a neighbour.
  const { line, endLine } = found.match;
  const last = lines.at(-1);
  const onEdge =
    (line === first.line && line > 1) ||
    ((endLine ?? line) === last?.line && last.kind === "context");
  return onEdge ? null : found;
}

export function headOf(files: readonly ChangedFile[], code: CodeSource): Head {
  const byPath = new Map(files.map((file) => [file.path, file]));

  async function read(path: string): Promise<Excerpt | null> {
    if (byPath.get(path)?.status === "removed") return null;
    const content = await code.readFile(path);
    return content.kind === "text" ? { firstLine: 1, lines: splitLines(content.text) } : null;
  }

  /** For a file too large to fetch, the patch is all there is. */
  function patchExcerpts(file: ChangedFile | undefined): Excerpt[] {
    return parseHunks(file?.patch ?? null).map((hunk) => ({
      firstLine: hunk.newStart,
      lines: headLines(hunk).map(({ text }) => text),
    }));
  }

  async function findExactly(
    path: string,
    quote: string,
    nearLine: number | null,
  ): Promise<FoundQuote | null> {
    const file = byPath.get(path);
    const inPatch = file && nearLine !== null ? findInPatch(file, quote, nearLine) : null;
    if (inPatch) return inPatch;
    const whole = await read(path);
    const excerpts = whole ? [whole] : patchExcerpts(file);
    return excerpts.map((excerpt) => findInExcerpt(excerpt, quote, nearLine)).find(Boolean) ?? null;
  }

  return {
    files,
    changedFile: (path) => byPath.get(path),
    read,
    async find(path, quote, nearLine) {
      const bare = withoutNumbering(quote);
      const inCell = isNotebook(path)
        ? await findExactly(path, asStoredInNotebook(bare), nearLine)
        : null;
      const found = inCell ?? (await findExactly(path, bare, nearLine));
      return found || bare === quote ? found : findExactly(path, quote, nearLine);
    },
  };
}
