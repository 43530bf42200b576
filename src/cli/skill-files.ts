import { readdirSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, parse, resolve } from "node:path";

import { MAX_UPLOAD_BYTES, MAX_UPLOAD_FILES } from "../contract/api/library.ts";
import type { LibraryFile } from "../contract/guidance.ts";
import { Fault, messageOf } from "../platform/fault.ts";
import { countOf } from "../platform/text/lines.ts";
import { fileText } from "./file-chunks.ts";

export interface SkillFiles {
  files: LibraryFile[];
  unreadable: { path: string; cause: string }[];
}

interface Found {
  /** Its path in the library. */
  path: string;
  file: string;
}

interface Walk {
  /** Real paths of folders, so that a loop of links ends. */
  seen: Set<string>;
  /** False to leave out the skills below the first. */
  nested: boolean;
}

const SKILL_FILE = /^skill\.md$/i;
const MARKDOWN = /\.md$/i;
const NEVER_ENTERED = new Set([".git", "node_modules"]);

/** `~` and `$VAR`, for a path that was quoted or came from a script. */
export function expandPath(path: string): string {
  return path
    .replace(/\$(?:\{(\w+)\}|(\w+))/g, (_, braced?: string, bare?: string) => {
      const name = braced ?? bare ?? "";
      const value = process.env[name];
      // As an empty string, it could turn the path into the root of the disk.
      if (!value) throw new Fault("invalid", `${path} uses $${name}, which is not set.`);
      return value;
    })
    .replace(/^~(?=$|[/\\])/, () => homedir());
}

/** The Markdown files of the skills in `folder`. No other file leaves the machine. */
function* filesIn(folder: string, path: string, walk: Walk, isInSkill = false): Generator<Found> {
  const real = realpathSync(folder);
  if (walk.seen.has(real)) return;
  walk.seen.add(real);
  const names = readdirSync(folder).sort();
  const isSkill = names.some((name) => SKILL_FILE.test(name));
  if (isSkill && isInSkill && !walk.nested) return;
  const prefix = path === "" && isSkill ? `${basename(folder)}/` : path;
  for (const name of names.filter((each) => !NEVER_ENTERED.has(each))) {
    const file = join(folder, name);
    const stats = statSync(file, { throwIfNoEntry: false });
    if (stats?.isDirectory()) yield* filesIn(file, `${prefix}${name}/`, walk, isSkill || isInSkill);
    // By its real name too: a link called `notes.md` may lead to a private key.
    const isMarkdown = stats?.isFile() && MARKDOWN.test(name) && MARKDOWN.test(realpathSync(file));
    if (isMarkdown && (isSkill || isInSkill)) yield { path: prefix + name, file };
  }
}

function filesAt(given: string): Iterable<Found> {
  const path = resolve(expandPath(given));
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats) throw new Fault("not_found", `${path} does not exist.`);
  if (stats.isDirectory()) return filesIn(path, "", { seen: new Set(), nested: true });
  if (SKILL_FILE.test(basename(path)))
    return filesIn(dirname(path), "", { seen: new Set(), nested: false });
  if (MARKDOWN.test(path)) return [{ path: `${parse(path).name}/SKILL.md`, file: path }];
  throw new Fault("invalid", `${path} is neither a folder nor a Markdown file.`);
}

/** One upload: the skills under a folder, or the one skill that a file holds. */
export async function readSkillFiles(given: string): Promise<SkillFiles> {
  const result: SkillFiles = { files: [], unreadable: [] };
  let bytes = 0;
  for (const { path, file } of filesAt(given)) {
    try {
      const entry = { path, text: await fileText(file, MAX_UPLOAD_BYTES) };
      result.files.push(entry);
      bytes += Buffer.byteLength(JSON.stringify(entry));
    } catch (error) {
      result.unreadable.push({ path, cause: messageOf(error) });
    }
    if (bytes > MAX_UPLOAD_BYTES || result.files.length > MAX_UPLOAD_FILES) {
      const limits = `${countOf(MAX_UPLOAD_FILES, "file")} or ${countOf(MAX_UPLOAD_BYTES, "byte")}`;
      throw new Fault("too_large", `${given} holds over ${limits}. Name its folders one by one.`);
    }
  }
  if (result.files.length > 0) return result;
  throw new Fault("not_found", result.unreadable[0]?.cause ?? `${given} holds no SKILL.md.`);
}
