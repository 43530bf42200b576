import { setFlagsFromString } from "node:v8";

import type { Command } from "commander";

import type { ReplayedRow, ReplayTotals } from "../../contract/history.ts";
import { readHistory, replay } from "../../learning/replay/replay.ts";
import { countOf } from "../../platform/text/lines.ts";
import { fileChunks } from "../file-chunks.ts";
import { type OutputOptions, print, printJson } from "../terminal.ts";

export function define(command: Command): void {
  command
    .argument("<file>", "JSON Lines, oldest first; - reads standard input")
    .option("--json", "print the totals and the choice for every row as JSON")
    .action(async (file: string, options: OutputOptions) => {
      // A replay keeps little but allocates fast, and V8 would answer with a nursery of 100 MB or more.
      setFlagsFromString("--semi-space-growth-factor=1");
      const history = readHistory(fileChunks(file));
      if (!options.json) return print(summary(await replay(history)));
      const rows: ReplayedRow[] = [];
      const totals = await replay(history, (row) => rows.push(row));
      return printJson({ ...totals, rows });
    });
}

function summary({ dropped, kept }: ReplayTotals): string {
  const lines = [
    `Replayed ${countOf(dropped.total + kept.total, "finding")}.`,
    `Rejected findings removed: ${tally(dropped)}`,
    `Kept findings lost:        ${tally(kept)}`,
  ];
  if (dropped.hidden + kept.hidden === 0) {
    lines.push(
      "Nothing was hidden: the filter hides only once its record shows that this is safe.",
    );
  }
  return lines.join("\n");
}

function tally({ hidden, total }: ReplayTotals["kept"]): string {
  const counts = `${hidden.toLocaleString("en-US")} of ${total.toLocaleString("en-US")}`;
  return total === 0 ? counts : `${counts} (${((100 * hidden) / total).toFixed(1)}%)`;
}
