import { z } from "zod";

import { shorten } from "../../platform/text/lines.ts";
import { checkConfig } from "../config/check.ts";
import { parseToml, type Toml } from "../config/toml.ts";
import type { Format, Passage } from "./format.ts";
import { fnmatchPattern, globProblem } from "./globs.ts";

const INSTRUCTIONS = [
  ["pr_reviewer", "extra_instructions"],
  ["pr_code_suggestions", "extra_instructions"],
  ["best_practices", "content"],
];

const Texts = z.union([z.string().transform((text) => [text]), z.array(z.string())]);

function textsAt(toml: Toml, key: string[], warnings: string[]): string[] {
  const texts = Texts.safeParse(toml.valueAt(key) ?? []).data;
  if (!texts) warnings.push(`line ${toml.lineOf(key)}: ${key.join(".")} must be text.`);
  return texts?.filter((text) => text.trim() !== "") ?? [];
}

/** Null unless a glob says the same. A regular expression from a repository is never run. */
function globOfRegex(regex: string): string | null {
  const body = regex.replace(/^\^/, "").replace(/\$$/, "");
  if (!/^(?:\.[*+]?|\\[./_-]|[\w/@-]|\((?:\?:)?\w+(?:\|\w+)+\))+$/.test(body)) return null;
  const glob = body
    .replace(/\((?:\?:)?([\w|]+)\)/g, (_, choices: string) => `{${choices.replaceAll("|", ",")}}`)
    .replace(/\\(.)|\.[*+]?/g, (dot, sign?: string) => sign ?? (dot === "." ? "?" : "*"));
  // PR-Agent matches from the start of a path, and not to its end.
  return regex.endsWith("$") ? glob : `${glob}*`;
}

function ignored(toml: Toml, kind: "glob" | "regex", warnings: string[]): string[] {
  const key = ["ignore", kind];
  return textsAt(toml, key, warnings).flatMap((written) => {
    const glob = kind === "glob" ? written : globOfRegex(written);
    const pattern = glob && fnmatchPattern(glob);
    const problem = pattern
      ? globProblem(pattern)
      : `"${shorten(written, 80)}" cannot be read as a glob`;
    if (pattern && !problem) return pattern;
    warnings.push(`line ${toml.lineOf(key, written)}: ${problem}, so it has no effect.`);
    return [];
  });
}

/** PR-Agent's extra instructions, ignores and `[skills]`. Its other tables are its own. */
export const prAgent: Format = {
  kind: "rules_file",
  path: /^\.pr_agent\.toml$/i,
  load({ text: source }) {
    const toml = parseToml(source);
    if ("warning" in toml) return { warnings: [toml.warning] };
    const { config, warnings } = checkConfig(toml, ["skills"]);
    const passages = INSTRUCTIONS.flatMap((key) =>
      textsAt(toml, key, warnings).map((text): Passage => {
        const line = toml.lineOf(key, text.trim().split("\n", 1)[0]);
        return { text: text.trim(), line, scope: { folder: "", patterns: null } };
      }),
    );
    const skip = [...ignored(toml, "glob", warnings), ...ignored(toml, "regex", warnings)];
    return { passages, skip, config, warnings, unused: "It has no extra instructions or ignores." };
  },
};
