import { z } from "zod";

import type { CodeSource, SearchMatch, SearchResult } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { countOf, shorten, splitLines } from "../../platform/text/lines.ts";
import { BOOLEAN, INTEGER, PositiveOrNull, STRING } from "../answers/format.ts";
import { fenced, numberedRow, paragraphs, printablePath } from "../prompts/listing.ts";
import { readBaseFile } from "./base-file.ts";
import { defineTool, failure, success, type Tool, type ToolCall, type ToolResult } from "./tool.ts";

const SEARCH_CODE = "search_code";
const MAX_RESULT_CHARS = 16_000;
const MAX_READ_LINES = 400;
const MAX_LINE_CHARS = 2000;
const MAX_MATCH_CHARS = 240;
const MAX_QUERY_CHARS = 200;
const MAX_CONTEXT_LINES = 30;
/** Above this, a listing shows one level. */
const MAX_FLAT_LISTING = 200;

const UNREADABLE = {
  missing: "There is no such file at the head commit.",
  binary: "That file is binary.",
  too_large: "That file is too large to read.",
  new: "The change adds that file, so the base does not have it.",
  no_patch: "The base of that file is not available.",
};

const SEARCH_STOPPED: Record<NonNullable<SearchResult["stoppedAt"]>, string> = {
  match_limit: "There are more matches. Narrow the text or the path.",
  byte_budget:
    "The search stopped at its byte budget, so part of the repository was not searched. It does not show that anything is absent.",
};

function fromRoot(path: string): string {
  return path.replace(/^\.?(?:\/|$)/, "");
}

const Path = z.string().min(1).transform(fromRoot);
const Prefix = z
  .string()
  .nullish()
  .transform((prefix) => fromRoot(prefix ?? ""));
const Flag = z.boolean().catch(false);
const Search = z.object({
  text: z.string().trim().min(1).max(MAX_QUERY_CHARS),
  path_prefix: Prefix,
  whole_word: Flag,
  match_case: Flag,
  context_lines: PositiveOrNull,
});

/** Null for a call that is not a search. */
export function searchedText({ name, input }: ToolCall): string | null {
  return name === SEARCH_CODE ? (Search.safeParse(input).data?.text ?? null) : null;
}

function rowsThatFit(rows: readonly string[]): string[] {
  let chars = 0;
  return rows.filter((row) => (chars += row.length + 1) <= MAX_RESULT_CHARS);
}

function showRange(text: string, start: number, end: number | null): ToolResult {
  const lines = splitLines(text);
  if (lines.length === 0) return success("The file is empty.");
  if (start > lines.length) return failure(`The file has ${countOf(lines.length, "line")}.`);
  if (end !== null && end < start) return failure("end_line is before start_line.");
  const rows = rowsThatFit(
    lines
      .slice(start - 1, Math.min(end ?? Infinity, start - 1 + MAX_READ_LINES))
      .map((line, index) => numberedRow(start + index, shorten(line, MAX_LINE_CHARS))),
  );
  const range = `Lines ${start}-${start + rows.length - 1} of ${lines.length}.`;
  return success(`${range}\n${fenced("file", rows.join("\n"))}`);
}

/** With lines of context, a match leaves out those that the match before it has shown. */
function matchRows(match: SearchMatch, previous: SearchMatch | undefined): string {
  const { path, line, text, before, after = [] } = match;
  if (!before) return `${printablePath(path)}:${line}: ${shorten(text.trim(), MAX_MATCH_CHARS)}`;
  const first = line - before.length;
  const shownTo = previous?.path === path ? previous.line + (previous.after?.length ?? 0) : -1;
  const rows = [...before, text, ...after]
    .map((each, index) => numberedRow(first + index, each))
    .slice(Math.max(0, shownTo + 1 - first));
  return (first > shownTo + 1 ? [`=== ${printablePath(path)}`, ...rows] : rows).join("\n");
}

function showMatches({ matches, stoppedAt }: SearchResult): ToolResult {
  const rows = rowsThatFit(matches.map((match, index) => matchRows(match, matches[index - 1])));
  return success(
    paragraphs(
      rows.length > 0 ? fenced("matches", rows.filter(Boolean).join("\n")) : "No match.",
      stoppedAt === "match_limit" || rows.length < matches.length ? SEARCH_STOPPED.match_limit : "",
      stoppedAt === "byte_budget" ? SEARCH_STOPPED.byte_budget : "",
    ),
  );
}

function oneLevel(paths: readonly string[], prefix: string): string[] {
  const entries = Map.groupBy(paths, (path) => {
    const slash = path.indexOf("/", prefix.length + 1);
    return slash === -1 ? path : path.slice(0, slash + 1);
  });
  return Array.from(entries, ([entry, inside]) =>
    entry.endsWith("/") ? `${entry} (${countOf(inside.length, "file")})` : entry,
  );
}

async function showListing(code: CodeSource, prefix: string): Promise<ToolResult> {
  const { paths, truncated } = await code.listFiles();
  const inside = paths.filter((path) => path.startsWith(prefix));
  const entries = inside.length > MAX_FLAT_LISTING ? oneLevel(inside, prefix) : inside;
  const rows = rowsThatFit(entries.map(printablePath));
  return success(
    paragraphs(
      rows.length > 0 ? fenced("paths", rows.join("\n")) : "No file has that prefix.",
      rows.length < entries.length ? `${entries.length - rows.length} more. Narrow the path.` : "",
      truncated ? "The repository is too large to list whole; other files may exist." : "",
    ),
  );
}

/** With the `changed` files of a change, the base can be read too. */
export function codeTools(code: CodeSource, changed?: readonly ChangedFile[]): Tool[] {
  const ofBase = changed ? " With `base`, the file as it was before the change." : "";
  return [
    defineTool({
      name: "read_file",
      description: `Read a file, or a range of it, with line numbers. At most ${MAX_READ_LINES} lines a call.${ofBase}`,
      properties: {
        path: STRING,
        start_line: INTEGER,
        end_line: INTEGER,
        ...(changed && { base: BOOLEAN }),
      },
      required: ["path"],
      input: z.object({
        path: Path,
        start_line: PositiveOrNull,
        end_line: PositiveOrNull,
        base: Flag,
      }),
      async run({ path, start_line, end_line, base }) {
        const content = await (base && changed
          ? readBaseFile(path, changed, code)
          : code.readFile(path));
        if (content.kind !== "text") return failure(UNREADABLE[content.kind]);
        return showRange(content.text, start_line ?? 1, end_line);
      },
    }),
    defineTool({
      name: SEARCH_CODE,
      description: `Find the lines that contain a literal text, not a regular expression. Letter case is ignored unless \`match_case\`. \`context_lines\` adds up to ${MAX_CONTEXT_LINES} lines on each side of a match.`,
      properties: {
        text: STRING,
        path_prefix: STRING,
        whole_word: BOOLEAN,
        match_case: BOOLEAN,
        context_lines: INTEGER,
      },
      required: ["text"],
      input: Search,
      async run({ text, path_prefix, whole_word, match_case, context_lines }) {
        const result = await code.search({
          text,
          pathPrefix: path_prefix || undefined,
          wholeWord: whole_word,
          matchCase: match_case,
          contextLines: Math.min(context_lines ?? 0, MAX_CONTEXT_LINES),
        });
        return showMatches(result);
      },
    }),
    defineTool({
      name: "list_files",
      description: "List the repository's files, or those under a path.",
      properties: { path_prefix: STRING },
      required: [],
      input: z.object({ path_prefix: Prefix }),
      run: ({ path_prefix }) => showListing(code, path_prefix),
    }),
  ];
}
