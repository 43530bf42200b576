import type { Change } from "../../engine/input.ts";
import type { BaseTree } from "../../platform/code/base-tree.ts";
import type { ChangeSource } from "../../platform/code/change-source.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { DIFF_TREE, parseGitDiff } from "../../platform/diff/git-diff.ts";
import { Fault } from "../../platform/fault.ts";
import { checkoutTree } from "./base-tree.ts";
import { checkoutChange } from "./change-source.ts";
import type { Git } from "./git.ts";
import { commitOf, defaultBase, noChanges, type Ref, resolveRef } from "./refs.ts";
import { type Snapshot, snapshotWorkingTree } from "./snapshot.ts";
import { treeCode } from "./tree-code.ts";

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
}

const COMMITS_QUOTED = 50;
/** git gives no patch for a larger file, which the engine then reports as unread. */
const DIFF_CONFIG = ["-c", "core.bigFileThreshold=5m", "-c", "diff.suppressBlankEmpty=false"];

async function changedFiles(git: Git, from: string, to: string): Promise<ChangedFile[]> {
  const output = await git.bytes([...DIFF_CONFIG, ...DIFF_TREE, from, to]);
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

/** What a pull request against the base would show, were everything committed and pushed. */
export async function readLocalChange(
  checkout: Git,
  names: { base?: string; head?: string },
): Promise<LocalChange> {
  if (names.head === undefined && !(await commitOf(checkout, "HEAD"))) {
    throw new Fault(
      "invalid",
      "This branch has no commit yet, so there is nothing to compare with.",
    );
  }
  const head = await resolveRef(checkout, names.head ?? "HEAD");
  const base = await (names.base === undefined
    ? defaultBase(checkout)
    : resolveRef(checkout, names.base));
  const fork = await forkPoint(checkout, base, head);
  const { git, tree, withheld } =
    names.head === undefined
      ? await snapshotWorkingTree(checkout)
      : { git: checkout, tree: head.sha, withheld: [] };

  const range = `${fork}..${head.sha}`;
  const [files, intent, commits] = await Promise.all([
    changedFiles(git, fork, tree),
    intentOf(git, range),
    git.line(["rev-list", "--count", range, "--"]),
  ]);
  if (files.length === 0) throw await noChanges(checkout, base, head);
  return {
    change: { ...intent, author: "local", baseRef: base.name, files, totalFiles: files.length },
    base,
    headSha: head.sha,
    commits: Number(commits),
    baseTree: checkoutTree(git, base.sha),
    headCode: treeCode(git, tree),
    source: checkoutChange(git, { base: base.sha, fork, head: tree }),
    withheld,
  };
}
