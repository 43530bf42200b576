import { emitPullEvent, emitRepoEvent } from "../events.ts";
import { readCommit } from "../git/objects.ts";
import { mergeTrees, writeCommit } from "../git/write.ts";
import {
  canWrite,
  fullName,
  getAccount,
  getBranch,
  getPull,
  type Hub,
  type PullScope,
} from "../hub.ts";
import type { Pull } from "../records.ts";
import { found, refuseUnless } from "../refusal.ts";
import { eventCommitShape, signatureOf } from "../shapes/commits.ts";
import { labelShape } from "../shapes/pulls.ts";
import { checkRunShape } from "../shapes/repositories.ts";
import { timestamp } from "../store.ts";
import { moveBranch, realign } from "./branches.ts";
import type { Input, Result } from "./inputs.ts";

type OnPull = Input<"closePull">;

function getOpenPull(hub: Hub, input: OnPull): PullScope {
  const scope = getPull(hub, input);
  refuseUnless(scope.pull.state === "open", `Pull request ${input.number} is closed.`);
  return scope;
}

function update(
  scope: PullScope,
  input: OnPull,
  action: string,
  change: Partial<Pull>,
  fields?: Record<string, unknown>,
): void {
  Object.assign(scope.pull, change, { updatedAt: timestamp(input.at) });
  emitPullEvent(scope, input.user, action, fields);
}

export function markReady(hub: Hub, input: OnPull): void {
  update(getOpenPull(hub, input), input, "ready_for_review", { draft: false });
}

export function convertToDraft(hub: Hub, input: OnPull): void {
  update(getOpenPull(hub, input), input, "converted_to_draft", { draft: true });
}

export function closePull(hub: Hub, input: OnPull): void {
  update(getOpenPull(hub, input), input, "closed", {
    state: "closed",
    closedAt: timestamp(input.at),
  });
}

export function reopenPull(hub: Hub, input: OnPull): void {
  const scope = getPull(hub, input);
  refuseUnless(
    scope.pull.state === "closed" && !scope.pull.merge,
    `Pull request ${input.number} is open or merged.`,
  );
  update(scope, input, "reopened", { state: "open", closedAt: null });
}

export function label(hub: Hub, input: Input<"label">): void {
  const scope = getPull(hub, input);
  const labels = [...new Set([...scope.pull.labels, input.label])];
  update(scope, input, "labeled", { labels }, { label: labelShape(scope, input.label) });
}

export function unlabel(hub: Hub, input: Input<"unlabel">): void {
  const scope = getPull(hub, input);
  refuseUnless(
    scope.pull.labels.includes(input.label),
    `Pull request ${input.number} has no label ${input.label}.`,
  );
  const labels = scope.pull.labels.filter((name) => name !== input.label);
  update(scope, input, "unlabeled", { labels }, { label: labelShape(scope, input.label) });
}

export async function retarget(hub: Hub, input: Input<"retarget">): Promise<void> {
  const scope = getOpenPull(hub, input);
  const { baseRef, baseSha, headSha } = scope.pull;
  await realign(scope, { baseRef: input.base, headSha }, input.at);
  emitPullEvent(scope, input.user, "edited", {
    changes: { base: { ref: { from: baseRef }, sha: { from: baseSha } } },
  });
}

async function writeMerge(
  { hub, repo, pull }: PullScope,
  input: OnPull,
  squash: boolean,
): Promise<string> {
  const account = getAccount(hub, input.user);
  refuseUnless(canWrite(repo, account), `${input.user} cannot write to ${fullName(repo)}.`);
  refuseUnless(!pull.draft, `Pull request ${pull.number} is still a draft.`);
  const git = hub.git(repo);
  const base = getBranch(repo, pull.baseRef);
  return writeCommit(git, {
    parents: squash ? [base] : [base, pull.headSha],
    tree: await mergeTrees(git, base, pull.headSha),
    author: signatureOf(account, input.at),
    message: squash
      ? `${pull.title} (#${pull.number})`
      : `Merge pull request #${pull.number}\n\n${pull.title}`,
  });
}

export async function merge(hub: Hub, input: Input<"merge">): Promise<Result<"merge">> {
  const scope = getOpenPull(hub, input);
  const { user, at } = input;
  const sha = await writeMerge(scope, input, input.squash);
  await moveBranch(hub, scope.repo, { name: scope.pull.baseRef, sha, user, at });
  update(scope, input, "closed", {
    state: "closed",
    closedAt: timestamp(at),
    merge: { sha, user },
  });
  return { sha };
}

export async function enqueueMerge(hub: Hub, input: OnPull): Promise<Result<"enqueueMerge">> {
  const scope = getOpenPull(hub, input);
  const { repo, pull } = scope;
  const sha = await writeMerge(scope, input, false);
  const base = getBranch(repo, pull.baseRef);
  emitRepoEvent(scope, "merge_group", input.user, {
    action: "checks_requested",
    merge_group: {
      head_sha: sha,
      head_ref: `refs/heads/gh-readonly-queue/${pull.baseRef}/pr-${pull.number}-${base}`,
      base_sha: base,
      base_ref: `refs/heads/${pull.baseRef}`,
      head_commit: eventCommitShape(found(await readCommit(hub.git(repo), sha))),
    },
  });
  return { sha };
}

export function rerequestCheck(hub: Hub, input: OnPull): void {
  const scope = getPull(hub, input);
  const run = scope.repo.checkRuns.findLast(({ headSha }) => headSha === scope.pull.headSha);
  refuseUnless(run, `The head of pull request ${input.number} has no check run.`);
  emitRepoEvent(scope, "check_run", input.user, {
    action: "rerequested",
    check_run: checkRunShape(hub, scope.repo, run),
  });
}
