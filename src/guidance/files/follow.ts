import { folderOf } from "../../platform/code/paths.ts";
import { shorten } from "../../platform/text/lines.ts";
import type { PathMatcher } from "../../platform/text/path-matcher.ts";
import { type Format, loadPlain } from "../formats/format.ts";
import type { BaseFiles } from "./base-files.ts";
import { type GuidanceFile, leftOutFile, loadFile } from "./guidance-file.ts";
import { isMeantAsFile, pathsMeant, referencesIn } from "./references.ts";

export const EXCLUDED = "The config file's sources.exclude names it.";

/** Claude Code's own limit. */
const MAX_IMPORT_HOPS = 5;
const MAX_MISSING_A_FILE = 20;
const REFERRED: Format = { kind: "agent_file", path: /^/, load: loadPlain };
/** An import must not be a way to send a committed credential to the model. */
const CREDENTIALS = /(?:^|\/)(?:\.env[^/]*|\.npmrc|\.netrc|id_\w+|[^/]*\.(?:pem|key|p12))$/i;

/** As in the library: a skill's other Markdown files, less its scripts, assets and nested skills. */
function referencesOfSkill({ path: own }: GuidanceFile, base: BaseFiles): string[] {
  const folder = `${folderOf(own)}/`;
  const inside = base.paths.filter((path) => path.startsWith(folder) && /\.md$/i.test(path));
  const nested = inside
    .filter((path) => path !== own && /\/skill\.md$/i.test(path))
    .map((path) => `${folderOf(path)}/`);
  return inside.filter(
    (path) =>
      path !== own &&
      !/(?:^|\/)(?:scripts|assets)\//i.test(path.slice(folder.length)) &&
      !nested.some((other) => path.startsWith(other)),
  );
}

/** Fills in the file's imports and links, and returns those that lead nowhere. */
function resolveReferences(file: GuidanceFile, base: BaseFiles): GuidanceFile[] {
  const missing = new Set<string>();
  for (const reference of file.passages.flatMap(({ text }) => referencesIn(text))) {
    const path = pathsMeant(reference, [file.realPath, file.path]).find((it) => base.has(it));
    if (path) file[reference.isImport ? "imports" : "links"].push(path);
    else if (isMeantAsFile(reference)) missing.add(shorten(reference.written, 200));
  }
  if (file.topic?.isSkill) file.links.push(...referencesOfSkill(file, base));
  file.imports = [...new Set(file.imports)];
  file.links = [...new Set(file.links)];
  const reason = `${file.path} refers to it, but it is not in the repository.`;
  return [...missing]
    .slice(0, MAX_MISSING_A_FILE)
    .map((path) => leftOutFile("agent_file", path, reason));
}

/** The files that agent files import, up to five hops away, and the documents that any of those link to. */
export async function followReferences(
  files: readonly GuidanceFile[],
  base: BaseFiles,
  isExcluded: PathMatcher,
): Promise<GuidanceFile[]> {
  const known = new Set(files.map(({ path }) => path));
  const found: GuidanceFile[] = [];
  const missing: GuidanceFile[] = [];

  async function loadNew(paths: string[], refusal?: string): Promise<GuidanceFile[]> {
    const fresh = [...new Set(paths)].filter((path) => !known.has(path));
    for (const path of fresh) known.add(path);
    const loaded = await Promise.all(
      fresh.map(async (path): Promise<GuidanceFile> => {
        if (isExcluded(path)) return leftOutFile("agent_file", path, EXCLUDED);
        const reason = CREDENTIALS.test(path) ? "It may hold credentials." : refusal;
        if (reason) return leftOutFile("agent_file", path, reason);
        const file = await loadFile(base, path, REFERRED);
        // Nobody named it as guidance, so that it cannot be read is listed and is no warning.
        return {
          ...file,
          warnings: [],
          onlyIfReferredTo: "No file that refers to it applies to this change.",
        };
      }),
    );
    found.push(...loaded);
    return loaded;
  }

  const holders: GuidanceFile[] = [];
  let level = files.filter(({ kind, leftOut }) => kind === "agent_file" && !leftOut);
  for (let hops = 1; level.length > 0; hops += 1) {
    holders.push(...level);
    missing.push(...level.flatMap((file) => resolveReferences(file, base)));
    const tooFar =
      hops > MAX_IMPORT_HOPS ? `It is over ${MAX_IMPORT_HOPS} imports away.` : undefined;
    const imported = await loadNew(
      level.flatMap(({ imports }) => imports),
      tooFar,
    );
    level = imported.filter(
      ({ path, leftOut }) => !leftOut && /\.(?:md[cx]?|markdown)$|^[^.]*$/i.test(path),
    );
  }
  await loadNew(holders.flatMap(({ links }) => links));
  const lost = new Map(missing.filter(({ path }) => !known.has(path)).map((it) => [it.path, it]));
  return [...found, ...lost.values()];
}
