import { changedUnseenSince } from "../../engine/survey/facts.ts";
import type { RepositoryClient } from "../../github/app.ts";
import { githubTree } from "../../github/base-tree.ts";
import { branchTip } from "../../github/branches.ts";
import { githubChange } from "../../github/change-source.ts";
import { githubCode } from "../../github/code-source.ts";
import type { Head } from "../../github/pulls.ts";
import { digestPatches, type Increment, incrementSince } from "../../platform/diff/increment.ts";
import { digest } from "../../platform/text/digest.ts";
import { newlyReadable, type FilesRead, withoutFiles } from "../../pulls/baseline.ts";
import type { LocalChange } from "../checkout/local-change.ts";
import type { SurveyedRun } from "../local/run.ts";
import type { PullState } from "./state.ts";

/** What an earlier round read, and what has come since. */
export interface Since {
  headSha: string;
  reading: FilesRead;
  increment: Increment;
}

/** A pull request as the engine reads it, through GitHub's API alone. */
export async function changeOfPull(
  client: RepositoryClient,
  { pull, files }: Head,
): Promise<LocalChange> {
  const { title, body, baseRef, headSha, commits, author, changedFiles: totalFiles } = pull;
  const base = { name: baseRef, sha: await branchTip(client, baseRef) };
  return {
    change: { title, body, baseRef, author: author.login, files, totalFiles },
    base,
    headSha,
    commits,
    baseTree: githubTree(client, base.sha),
    headCode: githubCode(client, headSha),
    source: githubChange(client, pull),
    withheld: [],
    scope: null,
  };
}

/** Null if everything is to be read: in a first round, on another base, or with a new focus. */
export async function sinceLastRound(
  state: PullState | null,
  { local, treatments }: SurveyedRun,
  focus: string | undefined,
): Promise<Since | null> {
  const { files, baseRef } = local.change;
  if (!state || state.baseRef !== baseRef || (focus && digest(focus) !== state.focus)) return null;
  const { headSha, isComplete, unreadable, skipped } = state;
  const isSameHead = headSha === local.headSha;
  const digests = state.digests ?? (isSameHead && isComplete ? digestPatches(files) : null);
  if (!digests) return null;

  const last: FilesRead = { isComplete, digests, unreadable, skipped };
  const unseen = isSameHead ? [] : await changedUnseenSince(headSha, files, local.source);
  const reading = withoutFiles(last, [...unseen, ...newlyReadable(last, treatments)]);
  return { headSha, reading, increment: incrementSince(reading.digests, files) };
}
