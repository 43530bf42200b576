import type { Move } from "./behaviour.ts";
import type { Script } from "./script.ts";
import { fencedLines, type Transcript } from "./transcript.ts";

export interface Row {
  line: number;
  text: string;
  added: boolean;
}

export interface FileInDiff {
  path: string;
  status: string;
  /** The lines that exist at the head. */
  rows: Row[];
  removed: number;
}

function parseRow(row: string): Row | null {
  const [prefix, line, sign] = /^(\d+)([ +])\|/.exec(row) ?? [];
  return prefix
    ? { line: Number(line), text: row.slice(prefix.length), added: sign === "+" }
    : null;
}

export function filesInDiff({ prompt }: Transcript): FileInDiff[] {
  const files: FileInDiff[] = [];
  for (const text of fencedLines(prompt, "diff")) {
    const [, path, status] = /^=== (.+?) \[(added|modified|removed|renamed)\b/.exec(text) ?? [];
    if (path && status) files.push({ path, status, rows: [], removed: 0 });
    const file = files.at(-1);
    const row = parseRow(text);
    if (file && row) file.rows.push(row);
    if (file && text.startsWith("-|")) file.removed += 1;
  }
  return files;
}

/** What `read_file` has shown of a file so far, and its length once that is known. */
export function rowsRead(
  { calls }: Transcript,
  path: string,
): { rows: Row[]; length: number | null } {
  const reads = calls.filter((call) => call.name === "read_file" && call.input.path === path);
  const rows = reads.flatMap((read) =>
    fencedLines(read.result, "file").flatMap((row) => parseRow(row) ?? []),
  );
  const last = reads.at(-1);
  const length = last ? Number(/^Lines \d+-\d+ of (\d+)/.exec(last.result)?.[1] ?? 0) : null;
  return { rows, length };
}

/** The tool turn that comes before an answer, or null once enough were made. */
export function lookAround(
  transcript: Transcript,
  script: Script,
  defaultTurns: number,
): Move | null {
  const { search, loadSkill } = script;
  const opening = [
    ...(search === undefined ? [] : [{ name: "search_code", input: { text: search } }]),
    ...(loadSkill === undefined ? [] : [{ name: "load_skill", input: loadSkill }]),
  ];
  const turns = script.toolTurns ?? (opening.length > 0 ? 1 : defaultTurns);
  if (transcript.mustAnswer || transcript.toolTurns >= turns) return null;
  if (transcript.toolTurns === 0 && opening.length > 0) return { tools: opening };

  const readable = filesInDiff(transcript).filter((file) => file.status !== "removed");
  const file = readable[transcript.toolTurns % readable.length];
  if (!file) return { tools: [{ name: "list_files", input: {} }] };
  const start = Math.max(1, (file.rows[0]?.line ?? 1) - 20);
  const input = { path: file.path, start_line: start, end_line: start + 59 };
  return { tools: [{ name: "read_file", input }] };
}
