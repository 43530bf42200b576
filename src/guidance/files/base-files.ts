import { posix } from "node:path";

import pLimit from "p-limit";

import type { BaseTree, TreeFile } from "../../platform/code/base-tree.ts";
import { folderOf } from "../../platform/code/paths.ts";
import { MAX_FILE_BYTES } from "../../platform/code/source.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import type { HasPath } from "../formats/format.ts";

/** `realPath` is where the text is, after symbolic links. A `cause` completes "It is ignored: …". */
export type TextOrCause = { realPath: string; text: string } | { cause: string };

/** The base as a checkout would show it, with its symbolic links followed, and within limits. */
export interface BaseFiles {
  /** Real files come before links. */
  paths: string[];
  unlisted: string[];
  has(path: string): boolean;
  hasPath: HasPath;
  read(path: string): Promise<TextOrCause>;
  /** Whether the source refused a file, which it may give another time. */
  wasRefused(): boolean;
}

const MAX_FILES = 1000;
const MAX_TOTAL_CHARS = 8_000_000;
const MAX_LINK_HOPS = 8;
const MAX_FOLDER_LINKS = 200;
const CONCURRENT_READS = 6;
/** Where a link may stand for a folder of guidance. Other links are never opened. */
const TOOL_FOLDER =
  /(?:^|\/)\.(?:claude|cursor|agents|github|greptile|gemini|winnow)(?:\/(?:rules|skills|instructions)(?:\/[^.]+)?)?$/i;
const UNREADABLE = {
  binary: "it is not UTF-8 text",
  too_large: `it is over ${countOf(MAX_FILE_BYTES, "byte")}`,
  missing: "it could not be found",
};
const PAST_LIMIT = `a repository's guidance is read up to ${countOf(MAX_FILES, "file")} and 8 MB`;

function targetOf(link: string, text: string): string {
  return text.startsWith("/") ? text : posix.join(folderOf(link), text.trim()).replace(/\/$/, "");
}

function suffixTest(paths: readonly string[]): HasPath {
  let all: string | undefined;
  const answers = new Map<string, boolean>();
  return (names) => {
    all ??= `/${paths.join("/\n/")}/`;
    const answer = answers.get(names) ?? (answers.size < 500 && all.includes(`/${names}/`));
    answers.set(names, answer);
    return answer;
  };
}

export async function openBaseFiles(tree: BaseTree): Promise<BaseFiles> {
  const { files, unlisted } = await tree.list();
  const byPath = new Map(files.map((file) => [file.path, file]));
  const readings = new Map<string, Promise<TextOrCause>>();
  const limit = pLimit(CONCURRENT_READS);
  let totalChars = 0;
  let wasRefused = false;

  /** A failure that may pass is thrown, so that the run is retried. */
  async function fetchText(file: TreeFile): Promise<TextOrCause> {
    if (totalChars > MAX_TOTAL_CHARS) return { cause: PAST_LIMIT };
    try {
      const content = await tree.read(file);
      if (content.kind !== "text") return { cause: UNREADABLE[content.kind] };
      totalChars += content.text.length;
      return { realPath: file.path, text: content.text.replace(/\r\n?/g, "\n") };
    } catch (error) {
      if (!(error instanceof Fault) || error.retryable) throw error;
      wasRefused = true;
      return { cause: error.message.replace(/\.$/, "") };
    }
  }

  function readOnce(file: TreeFile): Promise<TextOrCause> {
    const known = readings.get(file.path);
    if (known) return known;
    if (readings.size >= MAX_FILES) return Promise.resolve({ cause: PAST_LIMIT });
    const reading = limit(() => fetchText(file));
    readings.set(file.path, reading);
    return reading;
  }

  async function read(path: string, hops = 0): Promise<TextOrCause> {
    const file = byPath.get(path);
    if (!file || hops > MAX_LINK_HOPS) return { cause: "it links to no file of the repository" };
    const reading = await readOnce(file);
    if (!file.isLink || "cause" in reading) return reading;
    return read(targetOf(file.path, reading.text), hops + 1);
  }

  const folderLinks = files.filter(({ path, isLink }) => isLink && TOOL_FOLDER.test(path));
  const linked = await Promise.all(
    folderLinks.slice(0, MAX_FOLDER_LINKS).map(async (link) => {
      const reading = await readOnce(link);
      const folder = "text" in reading ? `${targetOf(link.path, reading.text)}/` : null;
      const inside = folder ? files.filter(({ path }) => path.startsWith(folder)) : [];
      return inside
        .slice(0, MAX_FILES)
        .map((file) => ({ file, path: `${link.path}/${file.path.slice(folder?.length)}` }));
    }),
  );
  for (const { path, file } of linked.flat()) byPath.set(path, file);

  const { real = [], links = [] } = Object.groupBy(byPath, ([path, file]) =>
    file.isLink || file.path !== path ? "links" : "real",
  );
  const paths = [real, links].flatMap((entries) => entries.map(([path]) => path).sort());
  return {
    paths,
    unlisted: [...unlisted, ...folderLinks.slice(MAX_FOLDER_LINKS).map(({ path }) => path)],
    has: (path) => byPath.has(path),
    hasPath: suffixTest(paths),
    read: (path) => read(path),
    wasRefused: () => wasRefused,
  };
}
