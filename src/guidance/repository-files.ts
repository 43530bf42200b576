import { CONTEXT_BUDGET_CHARS, type Policy } from "../contract/guidance.ts";
import { type CodeSource, MAX_FILE_BYTES } from "../platform/code/source.ts";
import { Fault } from "../platform/fault.ts";
import { collapseSpace, countOf } from "../platform/text/lines.ts";
import { parseRulesFile, type RulesSection } from "./context/rules-file.ts";
import { type ConfigFile, parseConfigFile } from "./library/config-file.ts";
import { tidy } from "./outline.ts";
import { parsePolicyFile } from "./policy/policy-file.ts";

/** A commit's guidance files, parsed. Plain data, so that it can be cached. */
export interface RepositoryFiles {
  rules: { path: string; sections: RulesSection[] } | null;
  policy: { path: string; stated: Partial<Policy> } | null;
  librarySettings: ConfigFile["skills"];
  agentFiles: { path: string; text: string }[];
  warnings: string[];
  /** False when the source refused to give a file, which it may give another time. */
  isComplete: boolean;
}

export const NO_FILES: RepositoryFiles = {
  rules: null,
  policy: null,
  librarySettings: {},
  agentFiles: [],
  warnings: [],
  isComplete: true,
};

interface File {
  path: string;
  text: string;
}

// Of two names, the first that exists is used.
const RULES_FILES = [".winnow/rules.md", ".codepanel/rules.md"];
const POLICY_FILES = [".winnow/policy.md", "STEWARD.md"];
const CONFIG_FILES = [".winnow/config.toml", ".pr_agent.toml"];
const AGENT_FILES = ["AGENTS.md", "CLAUDE.md"];

const MAX_WARNINGS_A_FILE = 10;
const UNREADABLE = {
  binary: "it is not UTF-8 text",
  too_large: `it is over ${countOf(MAX_FILE_BYTES, "byte")}`,
};

/** The paths that would change the guidance of later reviews. */
export function guidanceFilesAmong(paths: readonly string[], agentFiles: boolean): string[] {
  const names = [RULES_FILES, POLICY_FILES, CONFIG_FILES, agentFiles ? AGENT_FILES : []].flat();
  const known = new Set(names.map((name) => name.toLowerCase()));
  return [...new Set(paths.filter((path) => known.has(path.toLowerCase())))];
}

/** Gives the path under which a name may exist, in any letter case, without asking for each. */
async function locator(code: CodeSource): Promise<(name: string) => string | undefined> {
  const { paths, truncated } = await code.listFiles();
  const present = guidanceFilesAmong(paths, true);
  return (name) =>
    present.find((path) => path === name) ??
    present.find((path) => path.toLowerCase() === name.toLowerCase()) ??
    (truncated ? name : undefined);
}

/** Null when the file is missing. A failure that may pass is thrown, so that the run is retried. */
async function readText(
  code: CodeSource,
  path: string,
): Promise<{ text: string } | { cause: string; refused?: true } | null> {
  try {
    const content = await code.readFile(path);
    if (content.kind === "text") return content;
    return content.kind === "missing" ? null : { cause: UNREADABLE[content.kind] };
  } catch (error) {
    if (error instanceof Fault && !error.retryable) return { cause: error.message, refused: true };
    throw error;
  }
}

function warningsOf(path: string, warnings: readonly string[]): string[] {
  const shown = warnings.slice(0, MAX_WARNINGS_A_FILE);
  const more = warnings.length - shown.length;
  if (more > 0) shown.push(`${countOf(more, "more warning")}.`);
  return shown.map((warning) => `${path}: ${warning}`);
}

/** Bytes that are not UTF-8 were replaced on the way in. The rest of the file still holds. */
function encodingWarning(file: File | null): string[] {
  const index = file?.text.indexOf("\uFFFD") ?? -1;
  if (!file || index === -1) return [];
  const line = file.text.slice(0, index).split("\n").length;
  return [`${file.path}: line ${line}: a character is not UTF-8, and is lost. Save it as UTF-8.`];
}

/** True of a line such as `@AGENTS.md` or `See [AGENTS.md](./AGENTS.md).`, and of a link's target. */
function pointsToAgents(line: string): boolean {
  const rest = line.replace(/@?(?:\.\/)?agents\.md/gi, "");
  if (rest === line) return false;
  const words = rest.match(/\p{L}+/gu) ?? [];
  return words.length === 0 || (words.length <= 12 && /\b(?:see|read|refer|follow)\b/i.test(rest));
}

function addsNothing(claude: string, agents: string): boolean {
  if (collapseSpace(claude) === collapseSpace(agents)) return true;
  const lines = claude.split("\n").filter((line) => !/^\s*(?:$|# |<!--.*-->\s*$)/.test(line));
  return lines.every(pointsToAgents);
}

function agentFilesOf(agents: File | null, claude: File | null): File[] {
  const isRepeat = agents && claude && addsNothing(claude.text, agents.text);
  return [agents, isRepeat ? null : claude].flatMap((file) =>
    // One character more than can ever fit still tells the packer that the file goes on.
    file ? [{ path: file.path, text: tidy(file.text).slice(0, CONTEXT_BUDGET_CHARS + 1) }] : [],
  );
}

export async function readRepositoryFiles(
  code: CodeSource,
  options: { agentFiles: boolean },
): Promise<RepositoryFiles> {
  const locate = await locator(code);
  const unreadable: string[] = [];
  let isComplete = true;

  async function readFirst(names: string[]): Promise<File | null> {
    for (const path of names.flatMap((name) => locate(name) ?? [])) {
      const content = await readText(code, path);
      if (!content) continue;
      if ("text" in content) return content.text.trim() ? { path, text: content.text } : null;
      if (content.refused) isComplete = false;
      unreadable.push(`${path} is ignored: ${content.cause}.`);
      return null;
    }
    return null;
  }

  const [rulesFile, policyFile, configFile, agents = null, claude = null] = await Promise.all([
    readFirst(RULES_FILES),
    readFirst(POLICY_FILES),
    readFirst(CONFIG_FILES),
    ...(options.agentFiles ? AGENT_FILES.map((name) => readFirst([name])) : []),
  ]);
  const rules = rulesFile && { path: rulesFile.path, ...parseRulesFile(rulesFile.text) };
  const policy = policyFile && { path: policyFile.path, ...parsePolicyFile(policyFile.text) };
  const config = configFile && { path: configFile.path, ...parseConfigFile(configFile.text) };
  return {
    rules: rules && { path: rules.path, sections: rules.sections },
    policy: policy && { path: policy.path, stated: policy.stated },
    librarySettings: config?.skills ?? {},
    agentFiles: agentFilesOf(agents, claude),
    warnings: [
      ...unreadable.sort(),
      ...[rulesFile, policyFile, agents, claude].flatMap(encodingWarning),
      ...[rules, policy, config].flatMap((file) =>
        file ? warningsOf(file.path, file.warnings) : [],
      ),
    ],
    isComplete,
  };
}
