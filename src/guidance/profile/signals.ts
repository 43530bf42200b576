import type { LibraryFile } from "../../contract/guidance.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import { shorten } from "../../platform/text/lines.ts";
import { pathSet } from "../../platform/text/path-matcher.ts";

/** What a profile is drafted from. The same commit always gives the same signals. */
export interface Signals {
  totalFiles: number;
  folders: { folder: string; files: number }[];
  /** Folders and files whose names suggest money, identity, stored data or deployment. */
  sensitive: string[];
  /** Most changed first. */
  churn: { path: string; commits: number }[];
  /** The README, manifests, `CODEOWNERS` and CI files, each cut short. */
  files: LibraryFile[];
}

const MAX_FOLDERS = 200;
const MAX_FOLDER_DEPTH = 4;
const MAX_SENSITIVE = 80;
const MAX_CHURN = 40;
const MAX_EXCERPT_CHARS = 3000;
const MAX_PATH_CHARS = 300;

const THIRD_PARTY = /(?:^|\/)(?:node_modules|vendor|third_party|dist)\//;
const SENSITIVE_WORD =
  /(?:^|[._-])(?:o?auth[nz]?|authentication|authorization|login|session|token|permission|acl|rbac|tenant|crypto|secret|security|billing|payment|invoice|checkout|ledger|pricing|migration|schema|webhook|deploy|infra|terraform)s?(?:$|[._-])/i;

const EXCERPTS: { patterns: string[]; limit: number }[] = [
  { patterns: ["/README*"], limit: 1 },
  { patterns: ["/CODEOWNERS", "/.github/CODEOWNERS", "/docs/CODEOWNERS"], limit: 1 },
  {
    patterns: [
      "{package.json,pyproject.toml,requirements.txt,go.mod,Cargo.toml,Gemfile,composer.json}",
      "{pom.xml,build.gradle,build.gradle.kts,*.csproj,mix.exs,Package.swift,Dockerfile}",
    ],
    limit: 6,
  },
  {
    patterns: ["/.github/workflows/", "/.circleci/config.yml", "/.gitlab-ci.yml", "/Jenkinsfile"],
    limit: 4,
  },
];

function depthOf(path: string): number {
  return path.split("/").length;
}

function shallowFirst(a: string, b: string): number {
  return depthOf(a) - depthOf(b) || (a < b ? -1 : 1);
}

/** Commonest first. */
function tally(items: readonly string[]): [string, number][] {
  const counts = new Map<string, number>();
  for (const item of items) counts.set(item, (counts.get(item) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1] || shallowFirst(a[0], b[0]));
}

function foldersAbove(path: string): string[] {
  const names = path.split("/").slice(0, -1).slice(0, MAX_FOLDER_DEPTH);
  return names.map((_, index) => names.slice(0, index + 1).join("/"));
}

/** The path up to its first sensitive name. A folder keeps its slash. */
function sensitivePart(path: string): string[] {
  const names = path.split("/");
  const index = names.findIndex((name) => SENSITIVE_WORD.test(name));
  if (index === -1) return [];
  return [index === names.length - 1 ? path : `${names.slice(0, index + 1).join("/")}/`];
}

async function readExcerpts(code: CodeSource, paths: readonly string[]): Promise<LibraryFile[]> {
  const tree = pathSet(paths);
  const chosen = EXCERPTS.flatMap(({ patterns, limit }) =>
    tree.matching(patterns).sort(shallowFirst).slice(0, limit),
  );
  const files = await Promise.all(
    chosen.map(async (path) => {
      const content = await code.readFile(path);
      if (content.kind !== "text") return [];
      return [{ path, text: shorten(content.text, MAX_EXCERPT_CHARS) }];
    }),
  );
  return files.flat();
}

/** `recentChanges` names a path once for each recent commit that changed it. */
export async function collectSignals(
  code: CodeSource,
  recentChanges: readonly string[],
): Promise<Signals> {
  const { paths } = await code.listFiles();
  const own = paths.filter((path) => path.length <= MAX_PATH_CHARS && !THIRD_PARTY.test(path));
  const present = new Set(own);
  return {
    totalFiles: paths.length,
    folders: tally(own.flatMap(foldersAbove))
      .slice(0, MAX_FOLDERS)
      .map(([folder, files]) => ({ folder, files }))
      .sort((a, b) => (a.folder < b.folder ? -1 : 1)),
    sensitive: tally(own.flatMap(sensitivePart))
      .slice(0, MAX_SENSITIVE)
      .map(([path]) => path),
    churn: tally(recentChanges.filter((path) => present.has(path)))
      .slice(0, MAX_CHURN)
      .map(([path, commits]) => ({ path, commits })),
    files: await readExcerpts(code, own),
  };
}
