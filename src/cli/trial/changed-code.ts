import { DIFF_TREE, type FileDiff, parseGitDiff } from "../../platform/diff/git-diff.ts";
import type { Git } from "../checkout/git.ts";
import type { Commit } from "./history.ts";

const NOT_SOURCE =
  /(?:^|\/)(?:docs?|tests?|__tests__|spec|testdata|fixtures|vendor|\.github)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)(?:test_[^/]*|change(?:log|s)[^/]*)$|\.(?:mdx?|rst|txt|adoc|po|snap|lock|sum|mod|json|ya?ml|toml)$/i;

/** False for tests, prose and manifests, which change beside a bug and seldom hold it. */
export function isSource({ path }: FileDiff): boolean {
  return !NOT_SOURCE.test(path);
}

/** Against the first parent, so a merge gives all that it brought. A first commit gives nothing. */
export async function diffOf(git: Git, commit: Commit, contextLines: number): Promise<FileDiff[]> {
  const [parent] = commit.parents;
  if (!parent) return [];
  return parseGitDiff(await git.bytes([...DIFF_TREE, `-U${contextLines}`, parent, commit.sha]));
}
