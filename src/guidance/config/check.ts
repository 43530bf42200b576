import type { z } from "zod";

import { shorten } from "../../platform/text/lines.ts";
import { severitiesFrom } from "../policy/policy.ts";
import { RepositoryConfig, SkillsConfig, SourcesConfig } from "./schema.ts";
import { Table, type Toml } from "./toml.ts";

type Shape = Record<string, z.ZodType>;

const TABLES: Record<string, Shape> = { sources: SourcesConfig.shape, skills: SkillsConfig.shape };
const ALL_KEYS = Object.entries(RepositoryConfig.shape).flatMap(([name]) =>
  TABLES[name]
    ? Object.keys(TABLES[name]).map((key) => ({ table: name, key }))
    : { table: "", key: name },
);
const TYPE_NAMES: Record<string, string> = {
  boolean: "true or false, without quotes",
  int: "a whole number",
  number: "a whole number",
  string: "text in quotes",
  array: 'a list, such as ["a", "b"]',
};

function wordFor(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === "invalid_type") return `must be ${TYPE_NAMES[issue.expected]}`;
  if (issue.code === "invalid_value") return `must be one of ${issue.values.join(", ")}`;
  if (issue.code === "too_big") return `is over the limit of ${issue.maximum}`;
  if (issue.code !== "too_small") return undefined;
  return issue.origin === "string" ? "is blank" : `must be at least ${issue.minimum}`;
}

/** The same letters in any case and order, or with one too many or too few. */
function isTypoOf(written: string, key: string): boolean {
  const [a = [], b = []] = [written, key].map(
    (it): string[] => it.toLowerCase().match(/[a-z]/g) ?? [],
  );
  const unmatched = a.filter((letter) => {
    const index = b.indexOf(letter);
    return index === -1 || b.splice(index, 1).length === 0;
  });
  return unmatched.length <= 1 && b.length <= 1;
}

function adviceFor(table: string, written: string): string {
  if (table === "skills" && written === "paths")
    return " Only the install may choose library folders.";
  const like = ALL_KEYS.filter(({ key }) => isTypoOf(written, key));
  const meant = like.find((known) => known.table === table) ?? like[0];
  if (!meant)
    return ` The settings here are ${Object.keys(TABLES[table] ?? RepositoryConfig.shape).join(", ")}.`;
  if (meant.table === table) return ` Did you mean ${meant.key}?`;
  return ` ${meant.key} belongs ${meant.table ? `under [${meant.table}]` : "above the first table"}.`;
}

/** `[skills]` is shared with PR-Agent, which takes any letter case and values in quotes. */
function asPrAgentReads(key: string, value: unknown): [string, unknown] {
  const plain = (text: string): string => text.trim().toLowerCase().replaceAll("-", "_");
  if (typeof value !== "string") return [plain(key), value];
  const word = plain(value);
  if (word === "true" || word === "false") return [plain(key), word === "true"];
  return [plain(key), /^\d+$/.test(word) ? Number(word) : word];
}

/** Checks each key by itself: a mistake is named with its line and has no effect, and the rest holds. */
export function checkConfig(
  toml: Toml,
  onlyTables?: readonly string[],
): { config: RepositoryConfig; warnings: string[] } {
  const warnings: string[] = [];

  function checked(table: string, written: string, given: unknown): [string, unknown][] {
    const [key, value] = table === "skills" ? asPrAgentReads(written, given) : [written, given];
    const shape: Shape = TABLES[table] ?? RepositoryConfig.shape;
    const path = table ? [table, written] : [written];
    const name = shorten(path.join("."), 60);
    const schema = Object.hasOwn(shape, key) ? shape[key] : undefined;
    if (!schema) {
      warnings.push(`line ${toml.lineOf(path)}: ${name} is not a setting.${adviceFor(table, key)}`);
      return [];
    }
    const result = schema.safeParse(value, { error: wordFor, reportInput: true });
    if (result.success) return [[key, result.data]];
    const [issue] = result.error.issues;
    const item = issue?.path.length && typeof issue.input === "string" ? issue.input : undefined;
    const subject = item === undefined ? name : `"${shorten(item, 60)}" in ${name}`;
    warnings.push(
      `line ${toml.lineOf(path, item)}: ${subject} ${issue?.message}, so ${name} has no effect.`,
    );
    return [];
  }

  const entries = Object.entries(toml.tables).flatMap(([written, value]): [string, unknown][] => {
    const name = written.toLowerCase();
    if (onlyTables && !onlyTables.includes(name)) return [];
    if (!Object.hasOwn(TABLES, name)) return checked("", written, value);
    const table = Table.safeParse(value).data;
    if (!table)
      warnings.push(`line ${toml.lineOf([name])}: ${name} must be a table, written [${name}].`);
    const keys = Object.entries(table ?? {}).flatMap(([key, entry]) => checked(name, key, entry));
    return [[name, Object.fromEntries(keys)]];
  });
  const config = RepositoryConfig.parse(Object.fromEntries(entries));
  if (config.blockOn) config.blockOn = severitiesFrom(config.blockOn);
  return { config, warnings };
}
