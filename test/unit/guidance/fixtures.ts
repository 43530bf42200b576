import type { InstallGuidance, LibraryFile } from "../../../src/contract/guidance.ts";
import type { Verb } from "../../../src/contract/vocabulary.ts";
import { assembleGuidance } from "../../../src/guidance/assemble.ts";
import { libraryOf } from "../../../src/guidance/library/library.ts";
import { readSkillFolders } from "../../../src/guidance/library/skill-folders.ts";
import { readRepositoryFiles } from "../../../src/guidance/repository-files.ts";
import { DEFAULT_SETTINGS } from "../../../src/install/settings/defaults.ts";
import type { CodeSource, FileContent } from "../../../src/platform/code/source.ts";
import { cleanText } from "../../../src/platform/text/lines.ts";

type Files = Record<string, string | FileContent | Error>;

export function codeOf(files: Files, truncated = false): CodeSource {
  return {
    async readFile(path) {
      const file = files[path] ?? { kind: "missing" };
      if (file instanceof Error) throw file;
      return typeof file === "string" ? { kind: "text", text: cleanText(file) } : file;
    },
    listFiles: async () => ({ paths: truncated ? [] : Object.keys(files), truncated }),
    search: () => Promise.reject(new Error("Guidance never searches.")),
    scan: () => Promise.reject(new Error("Guidance never searches.")),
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
    warnings: [],
    ...stored,
  };
  return assembleGuidance({
    verb,
    changedPaths: paths,
    files: await readRepositoryFiles(codeOf(files), install),
    install,
    library: libraryOf(readSkillFolders(library, "uploaded").skills),
  });
}

export function skillFile(name: string, body = `Body of ${name}.`): LibraryFile {
  const text = `---\nname: ${name}\ndescription: About ${name}.\n---\n${body}\n`;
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
