import type { InstallGuidance, LibraryFile } from "../../../src/contract/guidance.ts";
import type { Verb } from "../../../src/contract/vocabulary.ts";
import { assembleGuidance } from "../../../src/guidance/assemble.ts";
import type { GatheredGuidance } from "../../../src/guidance/gathered.ts";
import { libraryOf } from "../../../src/guidance/library/library.ts";
import { readSkillFolders } from "../../../src/guidance/library/skill-folders.ts";
import { readRepositoryFiles } from "../../../src/guidance/repository-files.ts";
import { DEFAULT_SETTINGS } from "../../../src/install/settings/defaults.ts";
import type { BaseTree } from "../../../src/platform/code/base-tree.ts";
import type { CodeSource, FileContent } from "../../../src/platform/code/source.ts";
import { cleanText } from "../../../src/platform/text/lines.ts";

export type Files = Record<string, string | FileContent | Error | { linkTo: string }>;

export function treeOf(files: Files): BaseTree {
  const entries = Object.entries(files).map(([path, file]) => ({
    path,
    id: path,
    isLink: typeof file === "object" && "linkTo" in file,
  }));
  return {
    commit: "c0ffee",
    list: async () => ({ files: entries, unlisted: [] }),
    async read({ path }) {
      const file = files[path]!;
      if (file instanceof Error) throw file;
      if (typeof file === "string") return { kind: "text", text: cleanText(file) };
      return "linkTo" in file ? { kind: "text", text: file.linkTo } : file;
    },
  };
}

export function codeOf(files: Record<string, string>): CodeSource {
  return {
    readFile: async (path) =>
      path in files ? { kind: "text", text: files[path]! } : { kind: "missing" },
    listFiles: async () => ({ paths: Object.keys(files), truncated: false }),
    search: () => Promise.reject(new Error("Guidance never searches.")),
  };
}

export async function gather(
  files: Files,
  options: Partial<InstallGuidance> & {
    paths?: string[];
    library?: LibraryFile[];
    verb?: Verb;
  } = {},
) {
  const { paths = ["src/a.ts"], library = [], verb = "review", ...stored } = options;
  const install: InstallGuidance = {
    skill: { target: "team", revision: 1, markdown: "Review." },
    rules: [],
    notes: [],
    profile: null,
    librarySettings: DEFAULT_SETTINGS.skills,
    policyDefaults: DEFAULT_SETTINGS.repository_defaults,
    agentFiles: false,
    effort: "auto",
    language: "English",
    budgetChars: DEFAULT_SETTINGS.limits.guidance_chars,
    warnings: [],
    ...stored,
  };
  return assembleGuidance({
    verb,
    changed: paths.map((path) => ({ path })),
    files: await readRepositoryFiles(treeOf(files), install),
    install,
    library: libraryOf(readSkillFolders(library, "uploaded").skills),
  });
}

/** The marks, such as `ROOT-RULE`, that a prompt holds, in order. */
export const marksIn = (text: string) => text.match(/\b[A-Z]+-[A-Z]{3,}\b/g) ?? [];

export const fateOf = ({ sources }: GatheredGuidance, name: string) =>
  sources?.find((source) => source.name === name);

export function skillFile(
  name: string,
  body = `Body of ${name}.`,
  about = `About ${name}.`,
): LibraryFile {
  const text = `---\nname: ${name}\ndescription: ${about}\n---\n${body}\n`;
  return { path: `${name}/SKILL.md`, text };
}

/** Ways in which editors save the same text. */
export const SAVED_AS: [string, (text: string) => string][] = [
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["CR", (text) => text.replaceAll("\n", "\r")],
  ["a byte-order mark", (text) => `\uFEFF${text}`],
  ["blank lines around it", (text) => `\n\n${text}\n\n`],
  ["no last line end", (text) => text.trimEnd()],
  ["spaces after headings", (text) => text.replace(/^(#.*|---|\[.*)$/gm, "$1  \t")],
];
