import { FindingContent } from "../../contract/finding-content.ts";
import type { Review } from "../../engine/outcome.ts";
import type { ReviewPost } from "../../findings/publish/posts.ts";
import { type Entry, isOffer, reconcile } from "../../findings/reconcile.ts";
import { roundChanges } from "../../findings/round-changes.ts";
import type { Finding } from "../../findings/store.ts";
import type { Tracked } from "../../findings/track.ts";
import { withCitations } from "../../guidance/citations.ts";
import type { Stakes } from "../../learning/decisions/authority.ts";
import { filterOffers } from "../local/filter.ts";
import { type HiddenFinding, hiddenFinding } from "../local/report.ts";
import type { LocalRun } from "../local/run.ts";
import type { History } from "./history.ts";
import { applyChanges } from "./kept-findings.ts";

/** A round's findings, held against the earlier ones. */
export interface Round extends Pick<ReviewPost, "findings" | "fixed" | "stillOpen"> {
  /** Every finding that has a number, as the round leaves it. */
  all: Finding[];
  hidden: HiddenFinding[];
  warnings: string[];
}

export async function settleRound(
  run: LocalRun<Review>,
  { runId, lastNumber }: History,
  earlier: readonly Tracked[],
  stakes: Stakes,
): Promise<Round> {
  const { files, result, facts } = run;
  const { rulings } = result;
  const proposed = withCitations(result.findings, run.guidance);
  const reconciled = reconcile({
    runId,
    proposed,
    rulings,
    earlier,
    isStaged: false,
    isDry: false,
  });

  // The filter sees only what would be said, so that a repeat takes no room under a cap.
  const offers = reconciled.filter(isOffer);
  const contents = offers.map(({ content }) => content);
  const { hidings, warnings } = await filterOffers(run, contents, stakes);
  const entries = reconciled.map((entry): Entry => {
    const hidden = hidings[offers.indexOf(entry)];
    return hidden ? { ...entry, role: "hidden", hidden } : entry;
  });

  const changes = roundChanges({ runId, headSha: facts.headSha, files, entries, earlier, rulings });
  const all = applyChanges(earlier, changes, lastNumber);
  return {
    all,
    warnings,
    hidden: entries.flatMap(({ content, hidden }) =>
      hidden ? hiddenFinding(content, hidden) : [],
    ),
    findings: all
      .filter(({ status }) => status === "staged")
      .map((finding) => ({
        ...FindingContent.parse(finding),
        number: finding.number,
        reopened: finding.postedAt !== null,
        replyTo: finding.threadId ?? finding.replyTo,
      })),
    stillOpen: all
      .filter(({ status }) => status === "open")
      .map(({ number, commentId, ...finding }) => ({
        ...FindingContent.parse(finding),
        number,
        commentId,
      })),
    fixed: entries.flatMap(({ role, earlier: was, fixedBecause }) =>
      role === "fixed" && was
        ? {
            number: was.number,
            title: was.title,
            commentId: was.threadId,
            reason: fixedBecause ?? "",
          }
        : [],
    ),
  };
}
