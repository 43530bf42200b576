import type { FindingContent } from "../../contract/finding-content.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import { shorten } from "../../platform/text/lines.ts";
import { type Citation, citationsOf, listCitedCode } from "../context/cited-code.ts";
import { linesShownBy } from "../context/excerpts.ts";
import type { ShownLines } from "../context/related-code.ts";
import { listingOf } from "../parts.ts";
import type { FileDiff } from "../reading.ts";
import { searchedText } from "../tools/code.ts";
import type { ToolCall } from "../tools/tool.ts";

const MAX_DIFF_CHARS = 80_000;
const MAX_ELSEWHERE_CHARS = 20_000;
const LINES_AROUND = { finding: 20, citation: 6 };
const MAX_SEARCH_CHARS = { each: 2000, all: 4000 };

/** What the judge is handed, so that it need not look it up. Plain data, for the journal. */
export interface Exhibits {
  diff: string;
  cited: string;
  searches: string;
}

/** What the reviewers had before them. */
export interface Seen {
  /** With each changed function whole. */
  diffs: readonly FileDiff[];
  calls: readonly ToolCall[];
}

function diffsAround(
  findings: readonly FindingContent[],
  citations: readonly Citation[],
  diffs: readonly FileDiff[],
): FileDiff[] {
  const windows = [
    ...findings.map(({ path, line }) => ({
      path,
      from: (line ?? 0) - LINES_AROUND.finding,
      to: (line ?? Infinity) + LINES_AROUND.finding,
    })),
    ...citations.map(({ path, from, to }) => ({
      path,
      from: from - LINES_AROUND.citation,
      to: to + LINES_AROUND.citation,
    })),
  ];
  const byPath = Map.groupBy(windows, ({ path }) => path);
  return diffs.flatMap((diff) => {
    const inFile = byPath.get(diff.file.path);
    if (!inFile) return [];
    const hunks = diff.hunks
      .map((hunk) => ({
        ...hunk,
        lines: hunk.lines.filter(({ line }) =>
          inFile.some(({ from, to }) => from <= line && line <= to),
        ),
      }))
      .filter((hunk) => hunk.lines.length > 0);
    return { ...diff, hunks };
  });
}

/** A search's result comes from the tool, not the reviewer, so it can show that something is absent. */
function searchesFor(findings: readonly FindingContent[], calls: readonly ToolCall[]): string {
  const said = findings.map(({ title, body, rationale }) => title + body + rationale).join("\n");
  const shown = new Set<string>();
  let left = MAX_SEARCH_CHARS.all;
  for (const call of calls) {
    const name = /[\w$-]{3,}/.exec(searchedText(call) ?? "")?.[0];
    const text = `${JSON.stringify(call.input)}\n${call.result.text}`;
    if (!name || !said.includes(name) || shown.has(text)) continue;
    if (text.length > Math.min(left, MAX_SEARCH_CHARS.each)) continue;
    shown.add(text);
    left -= text.length;
  }
  return [...shown].join("\n\n");
}

export async function gatherExhibits(
  findings: readonly FindingContent[],
  { diffs, calls }: Seen,
  code: CodeSource,
  looksForFixes = false,
): Promise<Exhibits> {
  const changedPaths = diffs.map(({ file }) => file.path);
  // Each finding's first citation comes before any finding's second.
  const citations = findings
    .flatMap((finding) =>
      citationsOf(finding, changedPaths).map((each, turn) => ({ ...each, turn })),
    )
    .sort((a, b) => a.turn - b.turn);
  const around = diffsAround(findings, citations, diffs);
  const listings = around.map((diff) =>
    shorten(listingOf(diff), Math.floor(MAX_DIFF_CHARS / around.length)),
  );
  // A fix may have landed in a file that no finding cites.
  const elsewhere = looksForFixes
    ? diffs.filter(({ file }) => around.every((diff) => diff.file !== file))
    : [];
  if (elsewhere.length > 0)
    listings.push(shorten(elsewhere.map(listingOf).join("\n"), MAX_ELSEWHERE_CHARS));
  const shown: ShownLines = new Map(
    around.map(({ file, hunks }) => [file.path, linesShownBy(hunks)]),
  );
  return {
    diff: listings.join("\n"),
    cited: await listCitedCode(citations, shown, code),
    searches: searchesFor(findings, calls),
  };
}
