import { type Command, Option } from "commander";
import { z } from "zod";

import { Effort } from "../../contract/vocabulary.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { Fault } from "../../platform/fault.ts";
import { parsedBy } from "../flags.ts";
import { Dollars } from "../local/options.ts";
import { EXIT_CODES } from "../local/run.ts";
import { print, printJson } from "../terminal.ts";
import { type ListedCase, readCaseList } from "../trial/case-list.ts";
import type { Case } from "../trial/cases.ts";
import { compareResults, readEarlierResults } from "../trial/compare.ts";
import { reportAsPage } from "../trial/report-page.ts";
import { listAsText, reportAsText } from "../trial/report-text.ts";
import { DEFAULT_LIMIT, selectCases, type SelectOptions } from "../trial/select.ts";
import { summarise } from "../trial/summary.ts";
import { runTrial, type TrialOptions } from "../trial/trial.ts";
import type { TrialReport } from "../trial/wording.ts";

const FORMATS = ["text", "json", "html"] as const;
const MAX_JOBS = 32;
const NONE_FOUND =
  "No change was found that a later commit blames. Guess from the lines that fixes changed with --infer, or name cases with --cases FILE.";

interface Options extends SelectOptions, Omit<TrialOptions, "budget"> {
  budget?: number;
  cases?: string;
  compare?: string;
  format: (typeof FORMATS)[number];
}

const Whole = z.coerce.number({ error: "must be a whole number" }).int();
const Since = z
  .union([z.iso.date(), z.iso.datetime({ offset: true, local: true })], {
    error: "must be a date such as 2026-01-31",
  })
  .transform(Date.parse);

function asListed({ repo, commit, base, fix, bug, evidence, inferred }: Case): ListedCase {
  return {
    commit: commit.sha,
    fix: fix?.sha ?? null,
    evidence,
    ...(base !== commit.parents[0] && { base }),
    ...(bug !== null && { repo, bug }),
    ...(inferred && { inferred }),
  };
}

async function list(options: Options): Promise<void> {
  if (options.format === "html") throw new Fault("invalid", "--list prints text or JSON.");
  const listed = options.cases === undefined ? undefined : await readCaseList(options.cases);
  const { cases } = await selectCases(listed, options);
  if (options.format === "json") printJson({ cases: cases.map(asListed) });
  else print(cases.length === 0 ? NONE_FOUND : listAsText(cases));
}

async function trial({ budget, format, ...options }: Options): Promise<void> {
  if (budget === undefined) {
    const message = "Say what the trial may cost with --budget USD, or see its cases with --list.";
    throw new Fault("invalid", message);
  }
  const earlier =
    options.compare === undefined ? undefined : await readEarlierResults(options.compare);
  const listed = options.cases === undefined ? earlier : await readCaseList(options.cases);
  const { cases, leftOut } = await selectCases(listed, options);
  if (cases.length === 0) throw new Fault("not_found", NONE_FOUND);

  const { results, stopReason, costUsd, ...run } = await runTrial(cases, { ...options, budget });
  const report: TrialReport = {
    status: results.every(({ unfinished }) => unfinished === null) ? "complete" : "partial",
    stopReason,
    model: options.model,
    effort: options.effort ?? null,
    skill: options.skill ?? null,
    costUsd,
    summary: summarise(results),
    comparison: earlier ? compareResults(earlier, results) : null,
    cases: results,
    leftOut: [...leftOut, ...run.leftOut],
  };
  if (format === "json") printJson(report);
  else print(format === "html" ? await reportAsPage(report) : reportAsText(report));
  if (report.status === "partial") process.exitCode = EXIT_CODES.partial;
}

export function define(command: Command): void {
  const { budget, models } = DEFAULT_SETTINGS;
  command
    .addOption(
      new Option("--list", "print the cases, and call no model").conflicts(["budget", "compare"]),
    )
    .option("--budget <usd>", "the most that the whole trial may cost", parsedBy(Dollars))
    .option("--since <date>", "only bugs fixed since this day", parsedBy(Since))
    .option(
      "--limit <count>",
      `at most this many cases (default: ${DEFAULT_LIMIT} in a trial from history)`,
      parsedBy(Whole.positive()),
    )
    .option("--infer", "also guess, by git blame, which change each fix mends")
    .option("--cases <file>", "take the cases from JSON or JSON Lines; - reads standard input")
    .option(
      "--checkout <folder>",
      "read this repository, which may be bare; repeat it for several",
      (folder: string, others: string[] | undefined) => [...(others ?? []), folder],
    )
    .option(
      "--unblamed <count>",
      "changes to sample that were never blamed (default: one for every three cases)",
      parsedBy(Whole.min(0).max(100)),
    )
    .option("--skill <file>", "review with this skill, not the built-in one")
    .option("--model <model>", "the Claude model", models.reviewer)
    .addOption(
      new Option("--effort <effort>", "(default: by each change's size)").choices(Effort.options),
    )
    .option(
      "--review-budget <usd>",
      "the most that one review may cost",
      parsedBy(Dollars),
      budget.run_usd,
    )
    .option("--compare <earlier.json>", "run an earlier report's cases, and show both results")
    .option("--jobs <count>", "cases side by side", parsedBy(Whole.min(1).max(MAX_JOBS)), 1)
    .option("--fresh", "discard the stored answers, and pay for new ones")
    .addOption(new Option("--format <format>", "what to print").choices(FORMATS).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .action((options: Options) => (options.list ? list(options) : trial(options)));
}
