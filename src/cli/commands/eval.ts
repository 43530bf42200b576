import type { Command } from "commander";

import { readCases } from "../../learning/insights/eval-file.ts";
import { type EvalScore, scoreCases } from "../../learning/insights/eval-score.ts";
import { fileChunks } from "../file-chunks.ts";
import { type OutputOptions, printData } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("<file>", "the export, as JSON or JSON Lines; - reads standard input")
    .option("--json", "print the figures as JSON")
    .action(async (file: string, options: OutputOptions) => {
      const score = scoreCases(await readCases(fileChunks(file)));
      printData(options, score, summary);
    });
}

function summary(score: EvalScore): string {
  return [
    `Cases:         ${score.cases}`,
    `Precision:     ${figure(score.precision)}`,
    `Recall:        ${figure(score.recall)}`,
    `F1:            ${figure(score.f1)}`,
    `Line accuracy: ${figure(score.lineAccuracy)}`,
  ].join("\n");
}

function figure(value: number | null): string {
  return value?.toFixed(3) ?? "n/a";
}
