import { shorten, splitLines } from "../text/lines.ts";
import { decodeText } from "./file-content.ts";
import type { FileVisitor, SearchMatch, SearchQuery, SearchResult } from "./source.ts";

export const MAX_MATCHES = 50;
const MAX_QUERY_LENGTH = 200;
const EXCERPT_LENGTH = 240;
const EXCERPT_LEAD = 40;
const LOWER_CASE_BIT = 0x20;

/** Gathers the lines that match one query, a file at a time. */
interface MatchCollector extends FileVisitor {
  result(isSourceCut: boolean): SearchResult;
}

/** Keeps the match in view on a long line. */
function excerpt(line: string, column: number): string {
  const isFar = line.length > EXCERPT_LENGTH && column > EXCERPT_LEAD;
  const text = shorten(isFar ? `…${line.slice(column - EXCERPT_LEAD)}` : line, EXCERPT_LENGTH);
  // A slice would keep its whole file in memory, so this makes a copy.
  return Buffer.from(text).toString();
}

/** The query's first run of ASCII, folded. Other letters change their bytes with their case. */
function probeFor(query: string): Uint8Array {
  const run = /[ -~]{1,16}/.exec(query.slice(0, MAX_QUERY_LENGTH))?.[0] ?? "";
  return new TextEncoder().encode(run).map((byte) => byte | LOWER_CASE_BIT);
}

/** Rules most files out without decoding them. It may say yes wrongly, but never no. */
function mayHold(bytes: Uint8Array, probe: Uint8Array): boolean {
  for (let start = 0; start + probe.length <= bytes.length; start += 1) {
    let same = 0;
    while (same < probe.length && ((bytes[start + same] ?? 0) | LOWER_CASE_BIT) === probe[same]) {
      same += 1;
    }
    if (same === probe.length) return true;
  }
  return false;
}

function* matchingLines(text: string, pattern: RegExp): Generator<{ line: number; text: string }> {
  let line = 1;
  let start = 0;
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    let end = text.indexOf("\n", start);
    while (end !== -1 && end < match.index) {
      line += 1;
      start = end + 1;
      end = text.indexOf("\n", start);
    }
    if (end === -1) end = text.length;
    yield { line, text: excerpt(text.slice(start, end), match.index - start) };
    pattern.lastIndex = end + 1;
  }
}

function patternOf({ text, wholeWord, matchCase }: SearchQuery): RegExp {
  const query = text.slice(0, MAX_QUERY_LENGTH);
  const literal = query.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  // An edge that is punctuation, as in `total(`, may touch anything.
  const start = wholeWord && /^[\w$]/.test(query) ? "(?<![\\w$])" : "";
  const end = wholeWord && /[\w$]$/.test(query) ? "(?![\\w$])" : "";
  return new RegExp(start + literal + end, matchCase ? "g" : "gi");
}

function linesAround(
  lines: readonly string[],
  line: number,
  reach: number,
): Pick<SearchMatch, "before" | "after"> {
  const copies = (from: number, to: number): string[] =>
    lines.slice(Math.max(0, from), to).map((text) => excerpt(text, 0));
  return { before: copies(line - 1 - reach, line - 1), after: copies(line, line + reach) };
}

export function collectMatches(query: SearchQuery): MatchCollector {
  const { text, pathPrefix = "", contextLines = 0 } = query;
  const pattern = patternOf(query);
  const probe = probeFor(text);
  const matches: SearchMatch[] = [];
  const isFull = (): boolean => matches.length > MAX_MATCHES;
  const wants = (path: string): boolean => text !== "" && !isFull() && path.startsWith(pathPrefix);

  return {
    wants,
    isFull,
    add(path, bytes) {
      if (!mayHold(bytes, probe)) return;
      const content = decodeText(bytes);
      const lines = contextLines > 0 ? splitLines(content) : null;
      for (const match of matchingLines(content, pattern)) {
        matches.push({
          path,
          ...match,
          ...(lines && linesAround(lines, match.line, contextLines)),
        });
        if (isFull()) return;
      }
    },
    result(isSourceCut) {
      if (isFull()) return { matches: matches.slice(0, MAX_MATCHES), stoppedAt: "match_limit" };
      return { matches, stoppedAt: isSourceCut ? "byte_budget" : null };
    },
  };
}
