import { type Command, Option } from "commander";

import { compareSeverity, SEVERITIES, type Severity } from "../../contract/vocabulary.ts";
import { reviewChange } from "../../engine/engine.ts";
import { countOf } from "../../platform/text/lines.ts";
import { addRunOptions, type RunOptions } from "../local/options.ts";
import { reportAsMarkdown, reportAsSarif, reportOf } from "../local/report.ts";
import { EXIT_CODES, runLocally } from "../local/run.ts";
import { printMarkdown } from "../terminal-markdown.ts";
import { printJson, tell } from "../terminal.ts";

const FORMATS = ["text", "markdown", "json", "sarif"] as const;

interface Options extends RunOptions<(typeof FORMATS)[number]> {
  failOn?: Severity;
  showHidden?: boolean;
}

async function review(options: Options): Promise<void> {
  const { format, failOn } = options;
  const report = reportOf(await runLocally("review", reviewChange, options));
  if (format === "json") printJson(report);
  else if (format === "sarif") printJson(reportAsSarif(report));
  else printMarkdown(reportAsMarkdown(report, options), format);
  if (format === "sarif") for (const warning of report.warnings) tell(warning);

  if (!failOn) return;
  const failing = report.findings.filter(({ severity }) => compareSeverity(severity, failOn) <= 0);
  if (failing.length === 0) return;
  tell(`winnow: ${countOf(failing.length, "finding")} of severity ${failOn} or worse.`);
  process.exitCode = EXIT_CODES.findings;
}

export function define(command: Command): void {
  const failOn = new Option(
    "--fail-on <severity>",
    "exit with 2 on a finding this severe or worse",
  );
  addRunOptions(command, FORMATS)
    .addOption(failOn.choices(SEVERITIES))
    .option("--show-hidden", "list the findings that were hidden, each with its cause")
    .action(review);
}
