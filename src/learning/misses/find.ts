import { and, desc, eq } from "drizzle-orm";

import { linesApart } from "../../findings/identity.ts";
import { type Finding, findingsOfPull } from "../../findings/store.ts";
import { trackFindings } from "../../findings/track.ts";
import {
  listCommitMessages,
  listOutdatedComments,
  mergedPullsOfCommit,
} from "../../github/blamed.ts";
import { githubCode } from "../../github/code-source.ts";
import { getPull, listChangedFiles, type Pull } from "../../github/pulls.ts";
import { isTrusted } from "../../install/access/trust.ts";
import { splitLines } from "../../platform/text/lines.ts";
import { latestBaseline } from "../../pulls/baseline.ts";
import type { Head, PullScope } from "../../pulls/scope.ts";
import { pullRequests } from "../../pulls/tables.ts";
import { mergeOf } from "../outcomes/store.ts";
import { type Blame, readBlame } from "./blame.ts";
import { findingsMendedBy, quotesAny, stoodAtMerge, worstFirst } from "./raised.ts";
import type { Miss } from "./store.ts";

/** These bound what one merge can ask of GitHub. */
const MAX_BLAMES = 20;
const MAX_COMMENTS = 50;
const MAX_PATHS = 10;

/** A miss before it is stored. `raised` are the findings that had pointed at it, the worst first. */
export interface FoundMiss extends Pick<
  Miss,
  | "number"
  | "source"
  | "byNumber"
  | "commentId"
  | "summary"
  | "evidence"
  | "paths"
  | "line"
  | "headSha"
  | "fixSha"
> {
  raised: Finding[];
}

async function wasReviewed({ install, repositoryId }: PullScope, number: number): Promise<boolean> {
  const pull = { repositoryId, number };
  // A restore brings merges along, and no baselines.
  if ((await mergeOf(install.db, pull))?.wasReviewed) return true;
  return (await latestBaseline(install.db, pull, { orStaged: true })) !== undefined;
}

async function pullsNamedBy({ client, repository }: PullScope, blame: Blame): Promise<number[]> {
  if (blame.kind === "commit") return mergedPullsOfCommit(client, blame.id);
  return blame.repo === null || blame.repo === repository.name.toLowerCase() ? [blame.number] : [];
}

/** A revert whose description was rewritten still has the title that git gave it. */
async function revertedByTitle(
  { install, repositoryId }: PullScope,
  title: string,
): Promise<Blame[]> {
  const [, quoted] = /^Revert "(?!Revert ")(.+)"$/.exec(title.trim()) ?? [];
  if (!quoted) return [];
  const { number, state } = pullRequests;
  const isIt = and(
    eq(pullRequests.repositoryId, repositoryId),
    eq(pullRequests.title, quoted),
    eq(state, "merged"),
  );
  const found = await install.db
    .select({ number })
    .from(pullRequests)
    .where(isIt)
    .orderBy(desc(number))
    .limit(1);
  return found.map((row) => ({
    kind: "pull",
    ...row,
    repo: null,
    isRevert: true,
    evidence: title,
  }));
}

/** By the number of the pull request that is blamed. */
async function blamesIn(scope: PullScope, { title, body }: Pull): Promise<Map<number, Blame>> {
  const messages = [
    `${title}\n\n${body}`,
    ...(await listCommitMessages(scope.client, scope.number)),
  ];
  const stated = messages.flatMap(readBlame);
  const all = stated.length > 0 ? stated : await revertedByTitle(scope, title);
  const blames = new Map<number, Blame>();
  for (const blame of all.slice(0, MAX_BLAMES)) {
    for (const number of await pullsNamedBy(scope, blame)) {
      const isStronger = !blames.has(number) || blame.isRevert;
      if (number !== scope.number && isStronger) blames.set(number, blame);
    }
  }
  return blames;
}

/** The reviewed pull requests that this merged one fixes or reverts. */
export async function blamedMisses(scope: PullScope, { pull, files }: Head): Promise<FoundMiss[]> {
  const { install, client, repositoryId } = scope;
  const found: FoundMiss[] = [];
  for (const [number, { isRevert, evidence }] of await blamesIn(scope, pull)) {
    if (!(await wasReviewed(scope, number))) continue;
    const blamed = await getPull(client, number);
    if (blamed.state !== "merged") continue;
    const findings = await findingsOfPull(install.db, { repositoryId, number });
    const mended = findingsMendedBy(findings, files);
    // A revert takes every line away, so only the worst finding can be taken for its cause.
    const raised = isRevert
      ? mended.filter(({ severity }) => severity !== "nit").slice(0, 1)
      : mended;
    const theirs = new Set((await listChangedFiles(client, number)).map(({ path }) => path));
    const paths = files.map(({ path, previousPath }) => previousPath ?? path);
    const shared = paths.filter((path) => theirs.has(path));
    found.push({
      number,
      source: isRevert ? "revert" : "fix",
      byNumber: pull.number,
      commentId: null,
      summary: `${pull.title}\n\n${pull.body}`,
      evidence,
      paths: (shared.length > 0 ? shared : paths).slice(0, MAX_PATHS),
      line: raised[0]?.line ?? null,
      headSha: blamed.headSha,
      fixSha: isRevert ? null : pull.headSha,
      raised,
    });
  }
  return found;
}

/** Trusted people's own comments on this merged pull request that led to a change of their lines. */
export async function reviewerMisses(
  scope: PullScope,
  { pull, files }: Head,
): Promise<FoundMiss[]> {
  const { install, client, settings, number } = scope;
  if (pull.reviewComments === 0 || !(await wasReviewed(scope, number))) return [];
  const comments = (await listOutdatedComments(client, number))
    .filter(
      ({ author, body, quote }) => !author.isBot && quote.trim() !== "" && !/^\s*\/\w/.test(body),
    )
    .slice(0, MAX_COMMENTS)
    .map((comment) => ({ ...comment, blobSha: null }));
  // A rebase outdates a comment too, so its code must also be gone.
  const tracked = await trackFindings(comments, files, githubCode(client, pull.headSha));
  const changed = tracked.filter(({ stands }) => !stands);
  const findings = changed.length > 0 ? await findingsOfPull(install.db, scope) : [];

  const trust = new Map<number, boolean>();
  const found: FoundMiss[] = [];
  for (const comment of changed) {
    const { id: commentId, author, body: summary, path, line, quote, commitSha: headSha } = comment;
    const covering = findings.filter(
      (finding) =>
        finding.path === path &&
        (quotesAny(finding, splitLines(quote)) ||
          (finding.headSha === headSha &&
            finding.line !== null &&
            linesApart(finding, comment) === 0)),
    );
    if (covering.some(({ status }) => status !== "hidden")) continue;
    trust.set(
      author.id,
      trust.get(author.id) ?? (await isTrusted(client, settings.access, author)),
    );
    if (!trust.get(author.id)) continue;
    const raised = covering.filter(stoodAtMerge).sort(worstFirst);
    const cause = { source: "reviewer", byNumber: null, commentId, evidence: null } as const;
    found.push({ number, ...cause, summary, paths: [path], line, headSha, fixSha: null, raised });
  }
  return found;
}
