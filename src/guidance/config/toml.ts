import { parse, TomlError } from "smol-toml";
import { z } from "zod";

export interface Toml {
  tables: Record<string, unknown>;
  /** Keys match in any letter case. */
  valueAt(key: readonly string[]): unknown;
  /** The line that sets a key or, failing that, its table. With `value`, the line below it that holds that. */
  lineOf(key: readonly string[], value?: string): number;
}

export const Table = z.record(z.string(), z.unknown());

const HEADER = /^\s*\[\[?([\w\s."'-]+)\]\]?\s*(?:#.*)?$/;
const ASSIGNMENT = /^([^=#[]+)=/;

function dotted(written: string): string {
  return written.replace(/[\s"']/g, "").toLowerCase();
}

/** The parser gives no positions, so each key's line is looked up in the text that it accepted. */
function keyLines(lines: readonly string[]): Map<string, number> {
  const found = new Map<string, number>();
  let table = "";
  let isInString = false;
  for (const [index, line] of lines.entries()) {
    const header = isInString ? undefined : HEADER.exec(line)?.[1];
    const name = isInString ? undefined : ASSIGNMENT.exec(line)?.[1];
    if (header) table = dotted(header);
    const names = [table, dotted(name ?? "")].filter(Boolean).join(".").split(".", 8);
    for (const count of (header ?? name) ? names.keys() : []) {
      const key = names.slice(0, count + 1).join(".");
      if (!found.has(key)) found.set(key, index + 1);
    }
    if (line.split(/"""|'''/).length % 2 === 0) isInString = !isInString;
  }
  return found;
}

export function parseToml(source: string): Toml | { warning: string } {
  // Settings that were copied from a web page bring no-break spaces, which TOML forbids.
  const text = source.replaceAll("\u00a0", " ");
  let tables: Record<string, unknown>;
  try {
    tables = parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.split("\n", 1);
    return { warning: `line ${error.line}: ${cause}. The file is ignored.` };
  }
  const lines = text.split("\n");
  const known = keyLines(lines);
  return {
    tables,
    valueAt: (key) =>
      key.reduce<unknown>((value, name) => {
        const entries = Object.entries(Table.safeParse(value).data ?? {});
        return entries.find(([written]) => written.toLowerCase() === name)?.[1];
      }, tables),
    lineOf(key, value) {
      const line = known.get(dotted(key.join("."))) ?? known.get(dotted(key[0] ?? "")) ?? 1;
      const below = value ? lines.slice(line - 1, line + 1000) : [];
      return (
        line +
        Math.max(
          0,
          below.findIndex((it) => it.includes(value ?? "")),
        )
      );
    },
  };
}
