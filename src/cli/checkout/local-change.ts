import { relative, resolve, sep } from "node:path";

import type { Change } from "../../engine/input.ts";
import { someOf } from "../../guidance/some-of.ts";
import type { BaseTree } from "../../platform/code/base-tree.ts";
import type { ChangeSource } from "../../platform/code/change-source.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { DIFF_TREE, parseGitDiff } from "../../platform/diff/git-diff.ts";
import { Fault } from "../../platform/fault.ts";
import { tell } from "../terminal.ts";
import { checkoutTree } from "./base-tree.ts";
import { checkoutChange } from "./change-source.ts";
import type { Git } from "./git.ts";
import { commitOf, defaultBase, noChanges, type Ref, resolveRef } from "./refs.ts";
import { type Snapshot, snapshotWorkingTree } from "./snapshot.ts";
import { treeCode } from "./tree-code.ts";

export interface Selection {
  base?: string;
  head?: string;
  staged?: boolean;
  /** Git pathspecs, from the current folder. */
  paths?: string[];
}

export interface LocalChange {
  change: Change;
  base: Ref;
  /** The last commit of the change. Uncommitted work lies on top of it. */
  headSha: string;
  commits: number;
  baseTree: BaseTree;
  headCode: CodeSource;
  source: ChangeSource;
  withheld: Snapshot["withheld"];
  /** Set if only part of the work was asked for. Its paths are from the checkout's top. */
  scope: { staged: boolean; paths: string[] } | null;
}

const COMMITS_QUOTED = 50;
const PATHS_NAMED = 5;
/** git gives no patch for a larger file, which the engine then reports as unread. */
const DIFF_CONFIG = ["-c", "core.bigFileThreshold=5m", "-c", "diff.suppressBlankEmpty=false"];

async function changedFiles(
  git: Git,
  from: string,
  to: string,
  paths: string[],
): Promise<ChangedFile[]> {
  const output = await git.bytes([...DIFF_CONFIG, ...DIFF_TREE, from, to, "--", ...paths]);
  return parseGitDiff(output).map(({ path, status, additions, deletions, ...file }) => ({
    path,
    previousPath: file.previousPath ?? null,
    status: status === "changed" ? "modified" : status,
    additions,
    deletions,
    patch: file.hunks || null,
    blobSha: file.sha,
  }));
}

async function forkPoint(git: Git, base: Ref, head: Ref): Promise<string> {
  const sha = await git.lineIfAny(["merge-base", base.sha, head.sha]);
  if (sha) return sha;
  const advice = "In a shallow clone, run: git fetch --unshallow";
  throw new Fault("invalid", `${head.name} shares no history with ${base.name}. ${advice}`);
}

/** Commit messages say what a pull request's title and body would. */
async function intentOf(git: Git, range: string): Promise<Pick<Change, "title" | "body">> {
  const flags = ["-z", "--no-merges", "--no-show-signature", "--reverse", "--format=%B"];
  const messages = await git.fields([
    "log",
    ...flags,
    `--max-count=${COMMITS_QUOTED}`,
    range,
    "--",
  ]);
  const [title = "Uncommitted changes"] = messages[0]?.split("\n", 1) ?? [];
  return { title, body: messages.join("\n").trim() };
}

/** Such as "the staged changes since HEAD in src". `quote` dresses each name. */
export function subjectOf(
  { base, scope }: Pick<LocalChange, "base" | "scope">,
  quote = (name: string): string => name,
): string {
  const within = someOf((scope?.paths ?? []).map(quote), PATHS_NAMED);
  return `the ${scope?.staged ? "staged " : ""}changes since ${quote(base.name)}${within ? ` in ${within}` : ""}`;
}

async function fromTop(checkout: Git, paths: string[]): Promise<string[]> {
  const top = paths.length > 0 ? await checkout.line(["rev-parse", "--show-toplevel"]) : "";
  return paths.map((given) => {
    const path = relative(top, resolve(given)).replaceAll(sep, "/") || ".";
    if (!/^\.\.(?:\/|$)/.test(path)) return path;
    throw new Fault("invalid", `${given} is outside this checkout.`);
  });
}

/** A mistyped path must not pass for a clean one. What a pattern matches is left to git. */
function tellUnmatched(paths: string[], files: ChangedFile[]): void {
  for (const path of paths.filter((each) => !/^[.]$|[*?[:]/.test(each))) {
    const isMatched = files.some((file) => `${file.path}/`.startsWith(`${path}/`));
    if (!isMatched) tell(`Nothing has changed in ${path}.`);
  }
}

/** What a pull request against the base would show, were everything committed and pushed. */
export async function readLocalChange(checkout: Git, names: Selection): Promise<LocalChange> {
  if (names.head === undefined && !(await commitOf(checkout, "HEAD"))) {
    throw new Fault(
      "invalid",
      "This branch has no commit yet, so there is nothing to compare with.",
    );
  }
  const head = await resolveRef(checkout, names.head ?? "HEAD");
  const target = await (names.base === undefined
    ? defaultBase(checkout)
    : resolveRef(checkout, names.base));
  const { staged = false } = names;
  // What is staged is compared with the last commit, and still follows the base's guidance.
  const base = staged && names.base === undefined ? head : target;
  const paths = await fromTop(checkout, names.paths ?? []);
  const scope = staged || paths.length > 0 ? { staged, paths } : null;
  const fork = await forkPoint(checkout, base, head);
  const { git, tree, withheld } =
    names.head === undefined
      ? await snapshotWorkingTree(checkout, { staged })
      : { git: checkout, tree: head.sha, withheld: [] };

  const range = `${fork}..${head.sha}`;
  const [files, intent, commits] = await Promise.all([
    changedFiles(git, fork, tree, paths),
    intentOf(git, range),
    git.line(["rev-list", "--count", range, "--"]),
  ]);
  if (files.length === 0 && scope) {
    throw new Fault("invalid", `There is nothing to review among ${subjectOf({ base, scope })}.`);
  }
  if (files.length === 0) throw await noChanges(checkout, base, head);
  tellUnmatched(paths, files);
  return {
    change: { ...intent, author: "local", baseRef: target.name, files, totalFiles: files.length },
    base,
    headSha: head.sha,
    commits: Number(commits),
    baseTree: checkoutTree(git, target.sha),
    headCode: treeCode(git, tree),
    source: checkoutChange(git, { base: target.sha, fork, head: tree }),
    withheld,
    scope,
  };
}
