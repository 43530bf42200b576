import type { BaseTree } from "../platform/code/base-tree.ts";
import { folderOf } from "../platform/code/paths.ts";
import { type PathMatcher, pathMatcher, pathSet } from "../platform/text/path-matcher.ts";
import type { RepositoryConfig } from "./config/schema.ts";
import { type BaseFiles, openBaseFiles } from "./files/base-files.ts";
import { EXCLUDED, followReferences } from "./files/follow.ts";
import { type GuidanceFile, leftOutFile, loadFile } from "./files/guidance-file.ts";
import { onlyPointsToAgents } from "./files/references.ts";
import { FORMATS, formatOf, INCLUDED, lookalikeReason } from "./formats/catalog.ts";
import type { Format } from "./formats/format.ts";
import { winnowConfig } from "./formats/winnow.ts";
import { someOf } from "./some-of.ts";

/** A commit's guidance files, loaded. Plain data, so that it can be cached. */
export interface RepositoryFiles {
  commit: string;
  files: GuidanceFile[];
  /** What the files set between them. Where two set one key, the config file wins. */
  config: RepositoryConfig;
  /** Whether the files written for coding agents were read. */
  agentFiles: boolean;
  warnings: string[];
  /** False when the source refused to give a file, which it may give another time. */
  isComplete: boolean;
}

export const NO_FILES: RepositoryFiles = {
  commit: "",
  files: [],
  config: {},
  agentFiles: false,
  warnings: [],
  isComplete: true,
};

export const AGENT_FILES_OFF = "It is written for coding agents, and agentFiles is off.";

/** In any letter case, since the files themselves are found in any. */
function excludedBy(patterns: readonly string[]): PathMatcher {
  return pathMatcher(patterns, { ignoreCase: true });
}

function pathsByFormat(base: BaseFiles): Map<Format | undefined, string[]> {
  const byFormat = Map.groupBy(base.paths, formatOf);
  for (const [format, paths] of byFormat) {
    const names = format?.firstOf ?? [];
    const rank = (path: string): number =>
      names.findIndex((name) => name.toLowerCase() === path.toLowerCase()) * 2 +
      Number(!names.includes(path));
    if (names.length > 0) paths.sort((a, b) => rank(a) - rank(b));
  }
  return byFormat;
}

/** Leaves out a link to a file that is read anyway, and a CLAUDE.md that only points to AGENTS.md. */
function withoutAliases(files: readonly GuidanceFile[]): GuidanceFile[] {
  const firsts = new Map<string, string>();
  const agents = new Map(
    files
      .filter(({ path }) => /(?:^|\/)agents\.md$/i.test(path))
      .map(({ path }) => [folderOf(path), path]),
  );
  return files.map((file) => {
    const { kind, path, realPath, folder, passages } = file;
    if (file.leftOut) return file;
    const key = JSON.stringify([realPath, folder, passages[0]?.scope, Boolean(file.topic)]);
    const first = firsts.get(key);
    // Whoever imports an alias is given what it stands for.
    const aliasOf = (other: string, reason: string): GuidanceFile => ({
      ...leftOutFile(kind, path, reason),
      imports: [other],
    });
    if (first) return aliasOf(first, `It is the same file as ${first}.`);
    firsts.set(key, path);
    const beside = /(?:^|\/)claude\.md$/i.test(path) && agents.get(folderOf(path));
    const isPointer = beside && onlyPointsToAgents(passages[0]?.text ?? "");
    return isPointer ? aliasOf(beside, "It only points to AGENTS.md.") : file;
  });
}

function mergedConfig(
  files: readonly GuidanceFile[],
): Pick<RepositoryFiles, "config" | "warnings"> {
  const own = files.find(({ path }) => winnowConfig.path.test(path));
  const config: RepositoryConfig = {};
  const warnings: string[] = [];
  for (const file of files.toReversed()) {
    const { skills, ...rest } = file.config ?? {};
    Object.assign(config, rest);
    if (skills && own && file !== own) {
      warnings.push(`${file.path}: [skills] is ignored, since ${own.path} exists. Move it there.`);
    } else if (skills) {
      config.skills = skills;
    }
  }
  // The team's own patterns come last, so that one with ! can take back another tool's.
  const skip = [...files.flatMap((file) => file.skip ?? []), ...(config.skip ?? [])];
  return { config: skip.length > 0 ? { ...config, skip } : config, warnings };
}

/** Finds and loads the guidance of a base. The config file is read first, since it chooses the rest. */
export async function readRepositoryFiles(
  tree: BaseTree,
  settings: { agentFiles: boolean },
  flags: { agentFiles?: boolean } = {},
): Promise<RepositoryFiles> {
  const base = await openBaseFiles(tree);
  const byFormat = pathsByFormat(base);
  const [configPath] = byFormat.get(winnowConfig) ?? [];
  const own = configPath ? (await loadFile(base, configPath, winnowConfig)).config : undefined;
  const agentFiles = flags.agentFiles ?? own?.agentFiles ?? settings.agentFiles;
  const { include = [], exclude = [] } = own?.sources ?? {};
  const isExcluded = excludedBy(exclude);
  const includable = pathSet(include.length > 0 ? base.paths : []);
  const included = new Set(includable.matching(include));
  byFormat.set(
    INCLUDED,
    [...included].filter((path) => !formatOf(path)),
  );

  function loadAll(format: Format): Promise<GuidanceFile>[] {
    const paths = byFormat.get(format) ?? [];
    const first = format.firstOf && paths.find((path) => path === configPath || !isExcluded(path));
    return paths.map(async (path) => {
      const leftOut = (reason: string): GuidanceFile => leftOutFile(format.kind, path, reason);
      if (path !== configPath && isExcluded(path)) return leftOut(EXCLUDED);
      if (first && path !== first) return leftOut(`${first} is read in its place.`);
      const isOff = format.kind === "agent_file" && !agentFiles && !included.has(path);
      return isOff ? leftOut(AGENT_FILES_OFF) : loadFile(base, path, format);
    });
  }

  const named = withoutAliases(await Promise.all([...FORMATS, INCLUDED].flatMap(loadAll)));
  const files = [...named, ...(await followReferences(named, base, isExcluded))];
  const known = new Set(files.map(({ path }) => path));
  for (const path of byFormat.get(undefined) ?? []) {
    const reason = lookalikeReason(path);
    if (reason && !known.has(path)) files.push(leftOutFile("rules_file", path, reason));
  }
  const { config, warnings } = mergedConfig(files);
  if (flags.agentFiles !== undefined) config.agentFiles = agentFiles;
  for (const pattern of include.filter((it) => !it.startsWith("!") && !includable.hasMatch([it]))) {
    warnings.push(`${configPath}: "${pattern}" in sources.include matches no file.`);
  }
  if (base.unlisted.length > 0) {
    const folders = someOf(base.unlisted.map((folder) => `${folder}/`));
    warnings.push(`The repository is too large to list, so no guidance was sought in ${folders}.`);
  }
  return {
    commit: tree.commit,
    files,
    config,
    agentFiles,
    warnings: [...files.flatMap((file) => file.warnings), ...warnings],
    isComplete: !base.wasRefused(),
  };
}

/** The files whose value of a key is in force: one, or for `skip` also other tools' files. */
export function filesSetting({ files }: RepositoryFiles, key: keyof RepositoryConfig): string[] {
  const own = files.find(({ config }) => config?.[key] !== undefined);
  return files
    .filter((file) => file === own || (key === "skip" && file.skip?.length))
    .map(({ path }) => path);
}

/** The paths whose change would alter the guidance of later reviews. */
export function guidanceFilesAmong(paths: readonly string[], read: RepositoryFiles): string[] {
  const { include = [], exclude = [] } = read.config.sources ?? {};
  const [isIncluded, isExcluded] = [pathMatcher(include), excludedBy(exclude)];
  const inForce = new Set(read.files.flatMap((it) => (it.leftOut ? [] : [it.path, it.realPath])));
  return [...new Set(paths)].filter((path) => {
    const kind = isIncluded(path) ? "rules_file" : formatOf(path)?.kind;
    const wouldBeRead = kind && (kind !== "agent_file" || read.agentFiles) && !isExcluded(path);
    return inForce.has(path) || wouldBeRead;
  });
}
