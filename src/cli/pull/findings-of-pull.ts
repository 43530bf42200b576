import { findPull } from "../../contract/api/branch.ts";
import type { FindingView, RatedFinding } from "../../contract/api/findings.ts";
import { getPull } from "../../contract/api/runs.ts";
import { rateFinding } from "../../contract/api/verdicts.ts";
import { findingLabel } from "../../contract/finding-content.ts";
import type { Rating } from "../../contract/verdict.ts";
import { reviewCaveat } from "../../findings/open-findings.ts";
import { commentUrl } from "../../findings/publish/posts.ts";
import { githubChange } from "../../github/change-source.ts";
import { react } from "../../github/comments.ts";
import { pullOfBranch } from "../../github/pull-of-branch.ts";
import { Fault } from "../../platform/fault.ts";
import { maskCredentials } from "../../platform/text/credentials.ts";
import { gitIn } from "../checkout/git.ts";
import { connect, type Connection, findConnection } from "../connection.ts";
import { inferRepo } from "../infer-repo.ts";
import { githubToken, openAccess, openPull } from "./access.ts";
import { readHistory, WORKFLOW_LOGIN } from "./history.ts";
import { restoreFindings } from "./kept-findings.ts";
import { applyThumbs } from "./thumbs.ts";

export interface Named {
  repo?: string;
  pr?: number;
}

export type Listed = Pick<
  FindingView,
  | "label"
  | "status"
  | "severity"
  | "category"
  | "path"
  | "line"
  | "endLine"
  | "title"
  | "body"
  | "url"
> &
  Partial<Pick<RatedFinding, "hiddenReason" | "verdicts">>;

export interface Verdict {
  finding: string;
  rating: Rating;
  reason: string | null;
  note: string | null;
}

/** One pull request's findings, on an install or in the posts of a review that had none. */
export interface PullFindings {
  repo: string;
  number: number;
  /** `caveat` says why these may not be all that there are. */
  list(): Promise<{ findings: Listed[]; caveat: string | null }>;
  rate(verdict: Verdict): Promise<{ finding: Listed; isReaction: boolean }>;
}

async function numberOf(
  { pr }: Named,
  ofBranch: (branch: string) => Promise<number>,
): Promise<number> {
  if (pr !== undefined) return pr;
  const git = gitIn(process.cwd());
  const checkedOut = await git.lineIfAny(["symbolic-ref", "--quiet", "--short", "HEAD"]);
  const branch = checkedOut ?? process.env.GITHUB_HEAD_REF;
  if (!branch) throw new Fault("invalid", "No branch is checked out here. Add --pr NUMBER.");
  // `gh pr checkout` leaves this on the branch that it makes for a fork's pull request.
  const tracked = await git.lineIfAny(["config", `branch.${branch}.merge`]);
  const known = /^refs\/pull\/(\d+)\/head$/.exec(tracked ?? "")?.[1];
  return known ? Number(known) : ofBranch(branch);
}

async function onInstall({ call }: Connection, named: Named): Promise<PullFindings> {
  const repo = named.repo ?? (await inferRepo(call));
  const number = await numberOf(
    named,
    async (branch) => (await call(findPull, { repo, branch })).number,
  );
  return {
    repo,
    number,
    async list() {
      const pull = await call(getPull, { repo, number });
      return { findings: pull.findings, caveat: reviewCaveat(pull) };
    },
    async rate(verdict) {
      return { ...(await call(rateFinding, { repo, number, ...verdict })), isReaction: false };
    },
  };
}

async function inPosts(named: Named): Promise<PullFindings> {
  const access = await openAccess(named.repo);
  const { client, repo } = access;
  const number = await numberOf(named, (branch) => pullOfBranch(client, branch));
  const target = { client, number };
  const pull = await openPull(access, number);
  const ofWorkflow = await readHistory(target, WORKFLOW_LOGIN);
  const history = ofWorkflow.state
    ? ofWorkflow
    : await readHistory(target, await client.botLogin());
  const { state, byApp, carriers } = history;
  if (!state) {
    const advice = byApp ? " An install's App did, so run: winnow login" : "";
    throw new Fault("not_found", `No workflow of Winnow has reviewed ${repo}#${number}.${advice}`);
  }

  const stakes = { authorId: pull.author.id, blockOn: state.blockOn };

  async function findings(): Promise<Listed[]> {
    const restored = await restoreFindings(history, githubChange(client, pull));
    const rated = await applyThumbs(target, history, restored, stakes);
    return (await maskCredentials(rated.findings)).map((finding) => {
      const { status, severity, category, path, line, endLine, title, body, commentId } = finding;
      const url =
        commentId === null ? null : commentUrl(`${client.webUrl}/pull/${number}`, commentId);
      const label = findingLabel(finding.number);
      return { label, status, severity, category, path, line, endLine, title, body, url };
    });
  }

  const moved = state.headSha === pull.headSha ? null : "Its head has moved since the last review.";
  const caveat = state.isComplete ? moved : "Its last review was partial.";
  return {
    repo,
    number,
    list: async () => ({ findings: await findings(), caveat }),
    async rate({ finding: label, rating }) {
      const comment = carriers.get(Number(label.slice(1)));
      if (comment)
        await react(client, { id: comment.id, place: "pulls" }, rating === "up" ? "+1" : "-1");
      const finding = (await findings()).find((each) => each.label === label);
      if (comment && finding) return { finding, isReaction: true };
      throw new Fault("not_found", `${repo}#${number} has no comment for ${label} to react to.`);
    },
  };
}

export function openFindings(named: Named): Promise<PullFindings> {
  const connection = findConnection();
  return !connection && githubToken() ? inPosts(named) : onInstall(connection ?? connect(), named);
}
