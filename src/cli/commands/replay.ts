import { setFlagsFromString } from "node:v8";

import { type Command, Option } from "commander";
import { z } from "zod";

import type { ReplayedRow } from "../../contract/history.ts";
import { Severity } from "../../contract/vocabulary.ts";
import { readHistory, replay } from "../../learning/replay/replay.ts";
import { Fault } from "../../platform/fault.ts";
import { fileChunks } from "../file-chunks.ts";
import { parsedBy } from "../flags.ts";
import { Dollars } from "../local/options.ts";
import { filterReport } from "../replay/report.ts";
import type { LearningOptions } from "../replay/with-learning.ts";
import { print, printJson } from "../terminal.ts";

const Count = z.coerce.number({ error: "must be a whole number" }).int().positive();
const Severities = z
  .string()
  .transform((list) => list.toLowerCase().split(/\s*,\s*/u))
  .pipe(z.array(Severity));

export function define(command: Command): void {
  command
    .argument("<file>", "JSON Lines, oldest first; - reads standard input")
    .option("--json", "print the totals and the choice for every row as JSON")
    .option("--learn", "also distil learnings from the rows' notes, which calls a model");
  const forLearning = [
    new Option("--budget <usd>", "the most that --learn may cost").argParser(parsedBy(Dollars)),
    new Option("--model <model>", "the Claude model"),
    new Option(
      "--every <count>",
      "rejections between distillations (default: a sixth of them, at least 5)",
    ).argParser(parsedBy(Count)),
    new Option("--from <row>", "score from this row, and only learn from earlier ones").argParser(
      parsedBy(Count),
    ),
    new Option("--block-on <severities>", "what fails your enforced gate, and so is never hidden")
      .argParser(parsedBy(Severities))
      .default([], "none"),
  ];
  for (const option of forLearning) command.addOption(option);

  command.action(async (file: string, options: LearningOptions & { learn?: boolean }) => {
    if (options.learn) {
      // Loaded late, because the model's SDK would slow every offline replay's start.
      const { printLearningReplay } = await import("../replay/with-learning.ts");
      return printLearningReplay(readHistory(fileChunks(file)), options);
    }
    const stray = forLearning.find(
      (option) => command.getOptionValueSource(option.attributeName()) === "cli",
    );
    if (stray) throw new Fault("invalid", `${stray.long} has an effect only with --learn.`);
    // A replay keeps little but allocates fast, and V8 would answer with a nursery of 100 MB or more.
    setFlagsFromString("--semi-space-growth-factor=1");
    const history = readHistory(fileChunks(file));
    if (!options.json) return print(filterReport(await replay(history)));
    const rows: ReplayedRow[] = [];
    const totals = await replay(history, (row) => rows.push(row));
    return printJson({ ...totals, rows });
  });
}
