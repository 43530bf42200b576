import { parse, TomlError } from "smol-toml";
import { z } from "zod";

import { Settings } from "../../contract/settings.ts";
import { shorten } from "../../platform/text/lines.ts";

const { enabled, max_skills_tokens, loading } = Settings.shape.skills.shape;

function unquoted(value: unknown): unknown {
  if (typeof value !== "string") return value;
  const word = value.trim().toLowerCase().replaceAll("-", "_");
  if (word === "true" || word === "false") return word === "true";
  return /^\d+$/.test(word) ? Number(word) : word;
}

const RepositoryKeys = z.object({ enabled, max_skills_tokens, loading }).partial();

const EXPECTED: Record<string, string> = {
  enabled: "true or false",
  max_skills_tokens: "a whole number from 1 to 200000",
  loading: '"inline" or "on_demand"',
};

export interface ConfigFile {
  skills: z.infer<typeof RepositoryKeys>;
  warnings: string[];
}

const Table = z.record(z.string(), z.unknown());

function readKey(file: ConfigFile, written: string, value: unknown): void {
  const key = written.toLowerCase().replaceAll("-", "_");
  if (key === "paths") {
    file.warnings.push("skills.paths is ignored: only the install may choose library folders.");
  } else if (!Object.hasOwn(EXPECTED, key)) {
    file.warnings.push(`skills.${shorten(written, 60)} is not a setting, and is ignored.`);
  } else {
    const result = RepositoryKeys.safeParse({ [key]: unquoted(value) });
    if (result.success) Object.assign(file.skills, result.data);
    else file.warnings.push(`skills.${key} must be ${EXPECTED[key]}, and is ignored.`);
  }
}

/** Reads the `[skills]` table, in any letter case. Other tables belong to other tools. */
export function parseConfigFile(toml: string): ConfigFile {
  const file: ConfigFile = { skills: {}, warnings: [] };
  let tables: Record<string, unknown>;
  try {
    // Settings that were copied from a web page bring no-break spaces, which TOML forbids.
    tables = parse(toml.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " "));
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.split("\n", 1);
    return { skills: {}, warnings: [`line ${error.line}: ${cause}. The file is ignored.`] };
  }
  for (const [name, value] of Object.entries(tables)) {
    if (name.toLowerCase() !== "skills") continue;
    const table = Table.safeParse(value).data;
    if (!table) file.warnings.push("skills must be a table, written [skills], and is ignored.");
    for (const [key, entry] of Object.entries(table ?? {})) readKey(file, key, entry);
  }
  return file;
}
