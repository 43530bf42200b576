import { z } from "zod";

import type { CodeSource, SearchResult } from "../../platform/code/source.ts";
import { countOf, shorten, splitLines } from "../../platform/text/lines.ts";
import { INTEGER, PositiveOrNull, STRING } from "../answers/format.ts";
import { fenced, numberedRow, paragraphs, printablePath } from "../prompts/listing.ts";
import { defineTool, failure, success, type Tool, type ToolResult } from "./tool.ts";

const MAX_RESULT_CHARS = 16_000;
const MAX_READ_LINES = 400;
const MAX_LINE_CHARS = 2000;
const MAX_MATCH_CHARS = 240;
const MAX_QUERY_CHARS = 200;
/** Above this, a listing shows one level. */
const MAX_FLAT_LISTING = 200;

const UNREADABLE = {
  missing: "There is no such file at the head commit.",
  binary: "That file is binary.",
  too_large: "That file is too large to read.",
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

function showMatches({ matches, stoppedAt }: SearchResult): ToolResult {
  const rows = rowsThatFit(
    matches.map(
      ({ path, line, text }) =>
        `${printablePath(path)}:${line}: ${shorten(text.trim(), MAX_MATCH_CHARS)}`,
    ),
  );
  return success(
    paragraphs(
      rows.length > 0 ? fenced("matches", rows.join("\n")) : "No match.",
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

export function codeTools(code: CodeSource): Tool[] {
  return [
    defineTool({
      name: "read_file",
      description: `Read a file, or a range of it, with line numbers. At most ${MAX_READ_LINES} lines a call.`,
      properties: { path: STRING, start_line: INTEGER, end_line: INTEGER },
      required: ["path"],
      input: z.object({ path: Path, start_line: PositiveOrNull, end_line: PositiveOrNull }),
      async run({ path, start_line, end_line }) {
        const content = await code.readFile(path);
        if (content.kind !== "text") return failure(UNREADABLE[content.kind]);
        return showRange(content.text, start_line ?? 1, end_line);
      },
    }),
    defineTool({
      name: "search_code",
      description:
        "Find the lines that contain a literal text, in any letter case. Not a regular expression. Use it for callers and definitions.",
      properties: { text: STRING, path_prefix: STRING },
      required: ["text"],
      input: z.object({ text: z.string().trim().min(1).max(MAX_QUERY_CHARS), path_prefix: Prefix }),
      async run({ text, path_prefix }) {
        return showMatches(await code.search({ text, pathPrefix: path_prefix || undefined }));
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
