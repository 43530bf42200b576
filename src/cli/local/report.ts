import type { Log } from "sarif";

import { FindingContent, findingLabel } from "../../contract/finding-content.ts";
import type { ReviewSummary } from "../../contract/run-output.ts";
import { compareSeverity, type HiddenBy } from "../../contract/vocabulary.ts";
import type { Hiding, Review } from "../../engine/outcome.ts";
import type { NumberedFinding, ReviewPost } from "../../findings/publish/posts.ts";
import { renderReview } from "../../findings/publish/render-review.ts";
import { pathSpan, type SanitiseOptions } from "../../findings/publish/sanitise.ts";
import { toSarif } from "../../findings/sarif.ts";
import { withCitations } from "../../guidance/citations.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import { subjectOf } from "../checkout/local-change.ts";
import { filterOffers } from "./filter.ts";
import type { LocalRun, RunFacts } from "./run.ts";

export interface HiddenFinding extends FindingContent {
  hiddenBy: HiddenBy;
  hiddenReason: string;
  hiddenRef: string | null;
}

/** A local review, as `--format json` prints it. */
export interface Report extends RunFacts {
  summary: ReviewSummary;
  banners: string[];
  /** Worst first. */
  findings: (NumberedFinding & { label: string })[];
  hidden: HiddenFinding[];
}

/** A run's result is rid of secrets already, and a checkout has no address to link to. */
export const LOCAL_MARKDOWN: SanitiseOptions = { secrets: [], webUrl: null };

export function hiddenFinding(content: FindingContent, { by, reason, ref }: Hiding): HiddenFinding {
  return { ...content, hiddenBy: by, hiddenReason: reason, hiddenRef: ref };
}

export async function reportOf(run: LocalRun<Review>): Promise<Report> {
  const { result, guidance, facts } = run;
  const proposed = withCitations(result.findings, guidance).sort((a, b) =>
    compareSeverity(a.severity, b.severity),
  );
  const offers = proposed.filter(({ hidden }) => !hidden);
  const { hidings, warnings } = await filterOffers(run, offers);
  const report: Report = {
    ...facts,
    warnings: [...facts.warnings, ...warnings],
    summary: result.summary,
    banners: guidance.banners,
    findings: [],
    hidden: [],
  };
  for (const finding of proposed) {
    const content = FindingContent.parse(finding);
    const hiding = finding.hidden ?? hidings[offers.indexOf(finding)];
    const number = report.findings.length + 1;
    if (hiding) report.hidden.push(hiddenFinding(content, hiding));
    else report.findings.push({ label: findingLabel(number), number, ...content });
  }
  return report;
}

export function hiddenCounts(findings: readonly HiddenFinding[]): ReviewPost["hidden"] {
  const counts: ReviewPost["hidden"] = {};
  for (const { hiddenBy } of findings) counts[hiddenBy] = (counts[hiddenBy] ?? 0) + 1;
  return counts;
}

export function hiddenNote({ path, line, title, hiddenReason, hiddenRef }: HiddenFinding): string {
  const place = codeSpan(line === null ? path : `${path}:${line}`);
  return `Hidden at ${place}: ${title}. ${hiddenReason}${hiddenRef ? ` (${hiddenRef})` : ""}`;
}

export function reportAsMarkdown(report: Report, options: { showHidden?: boolean }): string {
  const post: ReviewPost = {
    ...report,
    runId: "local",
    round: 1,
    reviewedSince: null,
    files: [],
    findings: report.findings.map((finding) => ({ ...finding, reopened: false })),
    fixed: [],
    stillOpen: [],
    gate: null,
    pull: null,
    hidden: hiddenCounts(report.hidden),
    footnotes: [...report.warnings, ...(options.showHidden ? report.hidden.map(hiddenNote) : [])],
    postedBy: null,
  };
  const subject = `Review of ${subjectOf(report, (name) => pathSpan(name, LOCAL_MARKDOWN))}.`;
  return renderReview(post, LOCAL_MARKDOWN, subject);
}

/** Code scanning closes the alerts that a successful run omits, so a partial one must say so. */
export function reportAsSarif({ findings, shortfall }: Report): Log {
  const log = toSarif(findings);
  const invocation = {
    executionSuccessful: shortfall === null,
    toolExecutionNotifications:
      shortfall === null ? [] : [{ level: "error" as const, message: { text: shortfall } }],
  };
  return { ...log, runs: log.runs.map((run) => ({ ...run, invocations: [invocation] })) };
}
