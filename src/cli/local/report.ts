import type { Log } from "sarif";

import { FindingContent, findingLabel } from "../../contract/finding-content.ts";
import type { ReviewSummary } from "../../contract/run-output.ts";
import { compareSeverity, type HiddenBy } from "../../contract/vocabulary.ts";
import type { Review } from "../../engine/outcome.ts";
import type { NumberedFinding, ReviewPost } from "../../findings/publish/posts.ts";
import { renderReview } from "../../findings/publish/render-review.ts";
import { pathSpan, type SanitiseOptions } from "../../findings/publish/sanitise.ts";
import { toSarif } from "../../findings/sarif.ts";
import { withCitations } from "../../guidance/citations.ts";
import { applyPolicy, pathsInReview } from "../../guidance/policy/policy.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import type { LocalRun, RunFacts } from "./run.ts";

interface HiddenFinding extends FindingContent {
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

export function reportOf({ result, files, guidance, facts }: LocalRun<Review>): Report {
  const proposed = withCitations(result.findings, guidance).sort((a, b) =>
    compareSeverity(a.severity, b.severity),
  );
  const byPolicy = applyPolicy(guidance.policy, proposed, pathsInReview(files, facts.coverage));
  const { summary } = result;
  const report: Report = { ...facts, summary, banners: guidance.banners, findings: [], hidden: [] };
  for (const [index, finding] of proposed.entries()) {
    const content = FindingContent.parse(finding);
    const hiding = finding.hidden ?? byPolicy[index];
    if (hiding) {
      const { by: hiddenBy, reason: hiddenReason, ref: hiddenRef } = hiding;
      report.hidden.push({ ...content, hiddenBy, hiddenReason, hiddenRef });
    } else {
      const number = report.findings.length + 1;
      report.findings.push({ label: findingLabel(number), number, ...content });
    }
  }
  return report;
}

function hiddenNote({ path, line, title, hiddenReason, hiddenRef }: HiddenFinding): string {
  const place = codeSpan(line === null ? path : `${path}:${line}`);
  return `Hidden at ${place}: ${title}. ${hiddenReason}${hiddenRef ? ` (${hiddenRef})` : ""}`;
}

export function reportAsMarkdown(report: Report, options: { showHidden?: boolean }): string {
  const hidden: ReviewPost["hidden"] = {};
  for (const { hiddenBy } of report.hidden) hidden[hiddenBy] = (hidden[hiddenBy] ?? 0) + 1;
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
    hidden,
    footnotes: [...report.warnings, ...(options.showHidden ? report.hidden.map(hiddenNote) : [])],
    postedBy: null,
  };
  const subject = `Review of the changes since ${pathSpan(report.base.name, LOCAL_MARKDOWN)}.`;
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
