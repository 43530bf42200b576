import { collapseSpace } from "../platform/text/lines.ts";

export interface OutputOptions {
  json?: boolean;
}

/** Escape codes, and the marks that make text run backwards. Line ends and tabs are harmless. */
const CONTROLS = /[^\P{Cc}\n\t]|[\u202A-\u202E\u2066-\u2069]/gu;

/** Text from a person, a repository or a model must not be able to send the terminal commands. */
export function printable(text: string): string {
  return text.replace(CONTROLS, "");
}

export function oneLine(text: string): string {
  return printable(collapseSpace(text));
}

export function indent(text: string, prefix: string): string {
  return text.replace(/^(?=.)/gm, prefix);
}

/** Aligned columns, one line a row. The last column is not padded, so long text goes there. */
export function table(rows: readonly (readonly string[])[]): string {
  const cells = rows.map((row) => row.map(oneLine));
  const widths = (cells[0] ?? []).map((_, column) =>
    cells.reduce((width, row) => Math.max(width, row[column]?.length ?? 0), 0),
  );
  return cells
    .map((row) => row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join("  "))
    .map((line) => line.trimEnd())
    .join("\n");
}

/** The result of a command. It is the only thing that goes to standard output. */
export function print(text: string): void {
  console.log(printable(text));
}

/** Controls become JSON escapes, so a program reads the exact text and a terminal none of them. */
export function printJson(data: unknown): void {
  const escape = (mark: string): string => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`;
  console.log(JSON.stringify(data).replace(CONTROLS, escape));
}

export function printData<Data>(
  options: OutputOptions,
  data: Data,
  asText: (data: Data) => string,
): void {
  if (options.json) printJson(data);
  else print(asText(data));
}

/** Progress, cost and warnings: one line on standard error. */
export function tell(line: string): void {
  console.error(oneLine(line));
}
