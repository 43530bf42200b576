import { findingLabel } from "../../contract/finding-content.ts";
import { commentUrl, worstFirst } from "../../findings/publish/posts.ts";
import { shortSha } from "../../findings/publish/render-finding.ts";
import { renderReviewBody, SINGLE_COMMENT } from "../../findings/publish/render-review.ts";
import { sanitiseLine } from "../../findings/publish/sanitise.ts";
import { findCredentials, maskCredentials } from "../../platform/text/credentials.ts";
import { redactStrings } from "../../platform/text/redact.ts";
import { hiddenNote, type Report } from "../local/report.ts";
import type { ReviewedPull } from "./review-pull.ts";

/** As `--format json` prints it. Its findings are all that are open, not only this round's. */
export interface PullReport extends Report {
  findings: (Report["findings"][number] & { isNew: boolean; url: string | null })[];
  fixed: { label: string; title: string; reason: string }[];
  pull: {
    repo: string;
    number: number;
    round: number;
    /** False if nothing had changed since the last round. */
    isNewRound: boolean;
    isPosted: boolean;
    /** Null unless this round posted a review, rather than replies alone. */
    reviewUrl: string | null;
    /** Why it was not posted, if that was asked for. */
    notPosted: string | null;
  };
}

/** A job's summary takes 1 MiB, and a character up to three bytes. */
const MAX_MARKDOWN_LENGTH = 300_000;

function notPosted({ delivery }: ReviewedPull): string | null {
  return delivery && delivery.kind !== "posted" ? delivery.reason : null;
}

export function reportOfPull(reviewed: ReviewedPull): Promise<PullReport> {
  const { repo, number, run, isNewRound, round, post, delivery, webUrl, secrets } = reviewed;
  const receipt = delivery?.kind === "posted" ? delivery.receipt : null;
  const raised = round.findings.map(({ reopened: _reopened, ...finding }) => {
    const comment = receipt?.comments.find((each) => each.number === finding.number);
    return { ...finding, isNew: true, commentId: comment?.commentId ?? null };
  });
  const open = [...raised, ...round.stillOpen.map((finding) => ({ ...finding, isNew: false }))];
  const report: PullReport = {
    ...run.facts,
    warnings: [...run.facts.warnings, ...round.warnings],
    summary: post.summary,
    banners: post.banners,
    findings: worstFirst(open).map(({ commentId, ...finding }) => ({
      label: findingLabel(finding.number),
      ...finding,
      url: commentId === null ? null : commentUrl(`${webUrl}/pull/${number}`, commentId),
    })),
    hidden: round.hidden,
    fixed: round.fixed.map((each) => ({
      label: findingLabel(each.number),
      title: each.title,
      reason: each.reason,
    })),
    pull: {
      repo,
      number,
      round: post.round,
      isNewRound,
      isPosted: receipt !== null,
      reviewUrl: receipt?.url ?? null,
      notPosted: notPosted(reviewed),
    },
  };
  return maskCredentials(redactStrings(report, secrets));
}

/** The whole review as one document. A page can fold and link, and a terminal cannot. */
export async function pullAsMarkdown(
  reviewed: ReviewedPull,
  view: { isPage: boolean; showHidden?: boolean },
): Promise<string> {
  const { run, round, webUrl, secrets } = reviewed;
  const hidden = view.showHidden ? round.hidden.map(hiddenNote) : [];
  const post = {
    ...reviewed.post,
    pull: view.isPage ? reviewed.post.pull : null,
    footnotes: [...run.facts.warnings, ...round.warnings, ...hidden],
  };
  const found = await findCredentials([{ ...post, files: [] }, round.hidden]);
  const options = { secrets: [...secrets, ...found], webUrl };
  const held = `Review round ${post.round} holds for ${shortSha(post.headSha)}.`;
  const subject = reviewed.isNewRound ? undefined : held;
  const layout = { ...SINGLE_COMMENT, subject, maxLength: MAX_MARKDOWN_LENGTH };
  const { body } = renderReviewBody(post, layout, options);
  const reason = view.isPage ? notPosted(reviewed) : null;
  return reason ? `> ${sanitiseLine(reason, options)}\n\n${body}` : body;
}
