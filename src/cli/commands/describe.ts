import type { Command } from "commander";

import { describeChange } from "../../engine/describe.ts";
import { renderDescription } from "../../findings/publish/render-description.ts";
import { addRunOptions, type RunOptions } from "../local/options.ts";
import { LOCAL_MARKDOWN } from "../local/report.ts";
import { runLocally } from "../local/run.ts";
import { printMarkdown } from "../terminal-markdown.ts";
import { printJson, tell } from "../terminal.ts";

const FORMATS = ["text", "markdown", "json"] as const;

async function describe(options: RunOptions<(typeof FORMATS)[number]>): Promise<void> {
  const { result, facts } = await runLocally("describe", describeChange, options);
  const report = { ...facts, description: result.description };
  if (options.format === "json") return printJson(report);
  for (const warning of facts.warnings) tell(warning);
  printMarkdown(
    renderDescription({ ...report, runId: "local" }, null, LOCAL_MARKDOWN),
    options.format,
  );
}

export function define(command: Command): void {
  addRunOptions(command, FORMATS).action(describe);
}
