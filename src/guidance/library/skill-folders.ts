import { Buffer } from "node:buffer";

import { parseDocument } from "yaml";
import { z } from "zod";

import type { LibraryFile, LibrarySkill } from "../../contract/guidance.ts";
import { folderOf } from "../../platform/code/paths.ts";
import { collapseSpace, countOf } from "../../platform/text/lines.ts";
import { splitFrontmatter } from "../formats/frontmatter.ts";
import { tidy } from "../outline.ts";
import { inlineText } from "./library.ts";

export interface SkillFolders {
  skills: LibrarySkill[];
  /** Broken skills. */
  skipped: { path: string; cause: string }[];
  warnings: string[];
}

const MAX_REFERENCE_BYTES = 256 * 1024;
/** A skill is one D1 row, and those hold 2 MB. */
const MAX_SKILL_BYTES = 1_800_000;
const MAX_FRONTMATTER_CHARS = 20_000;
const MAX_NAME_CHARS = 200;
const MAX_PATH_CHARS = 1000;

const Fields = z.record(z.string(), z.unknown());

type Heading = Pick<LibrarySkill, "name" | "description" | "body">;

/**
 * Blanks the entries that Winnow does not read, keeping line numbers. Agents accept values there
 * that are not YAML, such as `argument-hint: [file] [line]` and `globs: *.ts`.
 */
function withoutExtraKeys(yaml: string): string {
  let isExtra = false;
  return yaml
    .replaceAll("\u00a0", " ")
    .split("\n")
    .map((line) => {
      const key = /^["']?(\w[\w-]*)["']? *:(?:\s|$)/.exec(line)?.[1];
      if (key) isExtra = !/^(?:name|description)$/i.test(key);
      return isExtra ? "" : line;
    })
    .join("\n");
}

function parseSkillFile(text: string): Heading | { cause: string } {
  const parts = splitFrontmatter(tidy(text));
  if (!parts) return { cause: "it does not open with frontmatter between two lines of ---" };
  if (parts.yaml.length > MAX_FRONTMATTER_CHARS) {
    return { cause: `its frontmatter is over ${countOf(MAX_FRONTMATTER_CHARS, "character")}` };
  }
  // Under the failsafe schema every scalar is text, so that `name: 2048` is a name.
  const document = parseDocument(withoutExtraKeys(`\n${parts.yaml}`), {
    schema: "failsafe",
    logLevel: "silent",
  });
  const [error] = document.errors;
  if (error) {
    const [detail = ""] = error.message.split(/:?\n/, 1);
    const advice = error.code === "BLOCK_AS_IMPLICIT_KEY" ? '. Quote a value that holds ": "' : "";
    return { cause: `its frontmatter is not valid YAML: ${detail}${advice}` };
  }
  let fields: Record<string, unknown>;
  try {
    fields = Fields.parse(document.toJS() ?? {});
  } catch {
    return { cause: "its frontmatter is not a list of keys and values" };
  }
  const [name = "", description = ""] = ["name", "description"].map((wanted) => {
    const value = Object.entries(fields).find(([key]) => key.toLowerCase() === wanted)?.[1];
    return typeof value === "string" ? collapseSpace(value) : "";
  });
  if (name === "") return { cause: "its frontmatter has no name, as text" };
  if (description === "") return { cause: "its frontmatter has no description, as text" };
  if (name.length > MAX_NAME_CHARS)
    return { cause: `its name is over ${MAX_NAME_CHARS} characters` };
  return { name, description, body: parts.body.trim() };
}

function namesOf(path: string): string[] {
  return path.split(/[\\/]/).filter((name) => name !== "" && name !== ".");
}

function isSkillFile(path: string): boolean {
  return /(?:^|\/)skill\.md$/i.test(path);
}

/** Each reference under the nearest folder that has a `SKILL.md`, by its path within that. */
function referencesByFolder(files: readonly LibraryFile[]): Map<string, LibraryFile[]> {
  const found = new Map<string, LibraryFile[]>();
  for (const { path } of files) if (isSkillFile(path)) found.set(folderOf(path), []);
  for (const { path, text } of files) {
    if (isSkillFile(path) || !/\.md$/i.test(path)) continue;
    let folder = folderOf(path);
    while (folder !== "" && !found.has(folder)) folder = folderOf(folder);
    const within = path.slice(folder === "" ? 0 : folder.length + 1);
    if (/(?:^|\/)(?:scripts|assets)\//i.test(within)) continue;
    found.get(folder)?.push({ path: within, text });
  }
  return found;
}

function skillOf(
  file: LibraryFile,
  others: readonly LibraryFile[],
  origin: LibrarySkill["origin"],
): LibrarySkill | { cause: string } {
  const heading = parseSkillFile(file.text);
  if ("cause" in heading) return heading;
  const { fits = [], oversized = [] } = Object.groupBy(others, ({ text }) =>
    Buffer.byteLength(text) > MAX_REFERENCE_BYTES ? "oversized" : "fits",
  );
  const references = fits.map(({ path, text }) => ({ path, text: tidy(text) }));
  const skill: LibrarySkill = {
    ...heading,
    folder: folderOf(file.path) || heading.name,
    origin,
    chars: inlineText({ ...heading, references }).length,
    oversized: oversized.map(({ path }) => path),
    references,
  };
  if (Buffer.byteLength(JSON.stringify(skill)) <= MAX_SKILL_BYTES) return skill;
  return { cause: `with its references it is over ${countOf(MAX_SKILL_BYTES, "byte")}` };
}

/** Finds the skills in a tree of files, in the order of their paths. */
export function readSkillFolders(
  given: readonly LibraryFile[],
  origin: LibrarySkill["origin"],
): SkillFolders {
  const result: SkillFolders = { skills: [], skipped: [], warnings: [] };
  const files: LibraryFile[] = [];
  for (const { path, text } of given) {
    const names = namesOf(path);
    if (names.includes("..") || path.length > MAX_PATH_CHARS) {
      const cause = `a path may not hold .. or be over ${countOf(MAX_PATH_CHARS, "character")}`;
      result.skipped.push({ path, cause });
    } else {
      files.push({ path: names.join("/"), text });
    }
  }
  files.sort((a, b) => (a.path < b.path ? -1 : 1));

  const references = referencesByFolder(files);
  const pathsByName = new Map<string, string>();
  for (const file of files.filter(({ path }) => isSkillFile(path))) {
    const skill = skillOf(file, references.get(folderOf(file.path)) ?? [], origin);
    if ("cause" in skill) {
      result.skipped.push({ path: file.path, cause: skill.cause });
    } else if (pathsByName.has(skill.name)) {
      const cause = `${pathsByName.get(skill.name)} has the name "${skill.name}" too`;
      result.skipped.push({ path: file.path, cause });
    } else {
      pathsByName.set(skill.name, file.path);
      result.skills.push(skill);
      for (const path of skill.oversized) {
        result.warnings.push(`${skill.folder}/${path} is over 256 KB, and is left out.`);
      }
    }
  }
  return result;
}
