import { type Command, Option } from "commander";
import { z } from "zod";

import { RepoName } from "../../contract/endpoint.ts";
import { compareSeverity, Effort, SEVERITIES, type Severity } from "../../contract/vocabulary.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { parsedBy } from "../flags.ts";

export interface RunOptions<Format extends string = string> {
  base?: string;
  head?: string;
  format: Format;
  budget: number;
  effort?: Effort;
  /** Wins over the config file and the install. */
  agentFiles?: boolean;
  /** What a review should pay particular attention to. */
  focus?: string;
  failOn?: Severity;
  model: string;
  repo?: string;
  install: boolean;
}

/** `--fail-on` is the command line's gate, so nothing that was learned may hide these. */
export function failingSeverities({ failOn }: Pick<RunOptions, "failOn">): Severity[] {
  return SEVERITIES.filter((severity) => failOn && compareSeverity(severity, failOn) <= 0);
}

export const Dollars = z.coerce
  .number({ error: "must be a number of dollars" })
  .positive()
  .max(1000);

/** The flags that `review` and `describe` share. */
export function addRunOptions(command: Command, formats: readonly string[]): Command {
  const { budget, models } = DEFAULT_SETTINGS;
  return command
    .option("--base <ref>", "compare with this branch or commit (default: the default branch)")
    .option("--head <ref>", "read this commit, not the working files")
    .addOption(new Option("--format <format>", "what to print").choices(formats).default("text"))
    .addOption(new Option("--json", "the same as --format json").implies({ format: "json" }))
    .option("--budget <usd>", "the most that the run may cost", parsedBy(Dollars), budget.run_usd)
    .addOption(
      new Option("--effort <effort>", "(default: by the change's size)").choices(Effort.options),
    )
    .option("--agent-files", "read AGENTS.md, CLAUDE.md and other files written for coding agents")
    .option("--no-agent-files", "do not read them, whatever the settings say")
    .option("--model <model>", "the Claude model", models.reviewer)
    .option(
      "--repo <owner/name>",
      "its name on the install or on GitHub (default: from the remotes)",
      parsedBy(RepoName),
    )
    .option("--no-install", "use no guidance or memory from the install");
}
