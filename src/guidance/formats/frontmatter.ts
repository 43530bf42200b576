import { parseDocument, visit } from "yaml";
import { z } from "zod";

import { collapseSpace } from "../../platform/text/lines.ts";
import { splitAtCommas } from "../pattern-list.ts";

export interface Frontmatter {
  /** A field as one line of text. Empty if it is absent. Keys match in any letter case. */
  text(key: string): string;
  /** A field that is a list, or a text of items between commas. */
  list(key: string): string[];
  lineOf(key: string): number;
  body: string;
  /** Where the body starts. */
  line: number;
  warnings: string[];
}

const FENCED = /^(\s*---[ \t]*\n)((?:.*\n)*?)(?:---|\.\.\.)[ \t]*(?:\n|$)/;
const KEY = /^ ?["']?(\w[\w-]*)["']? *:/;
const MAX_CHARS = 20_000;
const Value = z.union([z.string(), z.array(z.string())]);

/** The block between two lines of `---` at the top of a text with LF line ends, and what follows. */
export function splitFrontmatter(
  text: string,
): { yaml: string; yamlLine: number; body: string; line: number } | null {
  const [block, opening = "", yaml = ""] = FENCED.exec(text) ?? [];
  if (!block) return null;
  const [yamlLine, line] = [opening.split("\n").length, block.split("\n").length];
  return { yaml, yamlLine, body: text.slice(block.length), line };
}

function unquoted(text: string): string {
  return text.trim().replace(/^(["'“‘])(.*)["'”’]$/s, "$2");
}

/** Agents accept values that are not YAML, such as `globs: *.ts`, and Cursor itself writes them. */
function valueOf(written: string): string | string[] {
  const document = parseDocument(`key: ${written}`, { schema: "failsafe", logLevel: "silent" });
  let isYaml = document.errors.length + document.warnings.length === 0;
  // To YAML, a glob that opens with a star is an alias.
  visit(document, { Alias: () => void (isYaml = false) });
  const value: unknown = isYaml ? document.toJS().key : undefined;
  const read = Value.safeParse(value).data;
  if (read !== undefined) return read;
  const bare = written.replace(/\s#.*/g, "").trim();
  if (bare.startsWith("- "))
    return bare
      .split(/^\s*- /m)
      .slice(1)
      .map(unquoted);
  const items = /^\[(.*)\]$/s.exec(bare)?.[1];
  return items === undefined ? bare : splitAtCommas(items).map(unquoted);
}

/** Reads each field by itself, so that one that is not YAML spoils no other. */
export function frontmatterOf(text: string): Frontmatter {
  const parts = splitFrontmatter(text);
  const fields = new Map<string, { written: string; line: number }>();
  const lines = parts?.yaml.slice(0, MAX_CHARS).replaceAll("\u00a0", " ").split("\n") ?? [];
  let field = { written: "", line: 1 };
  for (const [index, line] of lines.entries()) {
    const [opening = "", key] = KEY.exec(line) ?? [];
    if (key) {
      field = { written: line.slice(opening.length), line: index + (parts?.yamlLine ?? 1) };
      fields.set(key.toLowerCase(), field);
    } else {
      field.written += `\n${line}`;
    }
  }
  const read = (key: string): string[] =>
    [valueOf(fields.get(key.toLowerCase())?.written ?? "")].flat();
  const isUnclosed = !parts && /^\s*---[ \t]*\n\w[\w-]*:/.test(text);
  return {
    text: (key) => collapseSpace(read(key).join(", ")),
    list: (key) =>
      read(key)
        .flatMap((value) => value.split("\n").flatMap(splitAtCommas))
        .map(unquoted)
        .filter((item) => item !== "" && item !== "null"),
    lineOf: (key) => fields.get(key.toLowerCase())?.line ?? 1,
    body: parts?.body ?? text,
    line: parts?.line ?? 1,
    warnings: isUnclosed ? ["line 1: the frontmatter is never closed by a line of ---."] : [],
  };
}
