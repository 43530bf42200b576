import { writeFileSync } from "node:fs";
import { resolve } from "node:path";

import { type Command, Option } from "commander";
import { z } from "zod";

import { SEVERITIES } from "../../contract/vocabulary.ts";
import { reviewChange } from "../../engine/engine.ts";
import { fixPrompt } from "../../findings/publish/fix-prompt.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { parsedBy, prOption } from "../flags.ts";
import { addRunOptions, failingSeverities, type RunOptions } from "../local/options.ts";
import { type Report, reportAsMarkdown, reportAsSarif, reportOf } from "../local/report.ts";
import { EXIT_CODES, runLocally } from "../local/run.ts";
import { isJob, reportNoReview, reportToJob } from "../pull/job.ts";
import { pullAsMarkdown, reportOfPull } from "../pull/report.ts";
import { reviewPull } from "../pull/review-pull.ts";
import { printMarkdown } from "../terminal-markdown.ts";
import { print, printJson, tell } from "../terminal.ts";

const FORMATS = ["text", "markdown", "json", "sarif", "prompt"] as const;
const Focus = z.string().trim().min(1, "must not be empty").max(2000);

interface Options extends RunOptions<(typeof FORMATS)[number]> {
  showHidden?: boolean;
  sarifFile?: string;
  pr?: number;
  post?: boolean;
}

function failingIn({ findings }: Report, options: Options): number {
  return findings.filter(({ severity }) => failingSeverities(options).includes(severity)).length;
}

function asPrompt({ findings, shortfall }: Report): string {
  const caveat = shortfall === null ? [] : [`The review is partial. ${shortfall}`];
  return [findings.length > 0 ? fixPrompt(findings) : "No findings.", ...caveat].join("\n\n");
}

function finish(report: Report, markdown: string, options: Options): void {
  const { format, failOn, sarifFile } = options;
  if (format === "json") printJson(report);
  else if (format === "sarif") printJson(reportAsSarif(report));
  else if (format === "prompt") print(asPrompt(report));
  else printMarkdown(markdown, format);
  if (format === "sarif" || format === "prompt") for (const line of report.warnings) tell(line);
  if (sarifFile) writeFileSync(sarifFile, JSON.stringify(reportAsSarif(report)));

  const failing = failingIn(report, options);
  if (failing === 0) return;
  tell(`winnow: ${countOf(failing, "finding")} of severity ${failOn} or worse.`);
  process.exitCode = EXIT_CODES.findings;
}

async function reviewOnGitHub(pr: number, options: Options): Promise<void> {
  const result = await reviewPull({ ...options, pr }).catch((error: unknown) => {
    reportNoReview("failed", messageOf(error));
    throw error;
  });
  if (result.kind === "skipped") {
    const { kind: status, reason } = result;
    if (options.format === "json") printJson({ status, reason });
    tell(reason);
    return reportNoReview(status, reason);
  }

  const report = await reportOfPull(result);
  const { status, findings, pull, costUsd } = report;
  const hasFailed = result.delivery?.kind === "failed";
  finish(report, await pullAsMarkdown(result, { ...options, isPage: false }), options);
  if (isJob()) {
    reportToJob(await pullAsMarkdown(result, { isPage: true, showHidden: true }), {
      status: hasFailed ? "failed" : status,
      findings: findings.length,
      "new-findings": findings.filter(({ isNew }) => isNew).length,
      blocking: failingIn(report, options),
      posted: pull.isPosted,
      "review-url": pull.reviewUrl ?? undefined,
      "cost-usd": costUsd,
      "sarif-file": options.sarifFile && resolve(options.sarifFile),
    });
  }
  if (hasFailed) throw new Fault("upstream", pull.notPosted ?? "");
  if (pull.notPosted) tell(pull.notPosted);
  else if (pull.reviewUrl) tell(`Posted: ${pull.reviewUrl}`);
  else if (options.post) tell("Nothing is new, so no review was posted.");
}

async function review(paths: string[], options: Options): Promise<void> {
  if (options.pr === undefined) {
    if (options.post) throw new Fault("invalid", "--post needs a pull request. Add --pr NUMBER.");
    const report = await reportOf(await runLocally("review", reviewChange, { ...options, paths }));
    return finish(report, reportAsMarkdown(report, options), options);
  }
  if (paths.length > 0)
    throw new Fault("invalid", "A pull request is reviewed whole, so --pr takes no paths.");
  return reviewOnGitHub(options.pr, options);
}

export function define(command: Command): void {
  const failOn = new Option(
    "--fail-on <severity>",
    "exit with 2 on a finding this severe or worse",
  );
  const staged = new Option("--staged", "review only what is staged for the next commit");
  addRunOptions(command, FORMATS)
    .argument("[paths...]", "review only the changes in these files and folders")
    .addOption(staged.conflicts("head"))
    .option("--focus <text>", "what to pay particular attention to", parsedBy(Focus))
    .addOption(failOn.choices(SEVERITIES))
    .option("--show-hidden", "list the findings that were hidden, each with its cause")
    .option("--sarif-file <file>", "also write the findings to this file, as SARIF")
    .addOption(
      prOption("review this pull request on GitHub, with GITHUB_TOKEN").conflicts([
        "base",
        "head",
        "staged",
      ]),
    )
    .option("--post", "post the review on the pull request")
    .action(review);
}
