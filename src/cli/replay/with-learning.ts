import type { HistoryRow } from "../../contract/history.ts";
import type { Severity } from "../../contract/vocabulary.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { askingOnce } from "../../learning/distil/ask.ts";
import { replayWithLearning } from "../../learning/replay/with-learning.ts";
import { Fault } from "../../platform/fault.ts";
import { toUsd } from "../../spend/money.ts";
import { providerFromEnvironment, startSpending } from "../local/spending.ts";
import { type OutputOptions, printData, tell } from "../terminal.ts";
import { learningReport } from "./report.ts";

/** Unlike the word filter's replay, this one keeps every row in memory. */
const MAX_ROWS = 50_000;
const EXIT_PARTIAL = 3;

export interface LearningOptions extends OutputOptions {
  budget?: number;
  model?: string;
  every?: number;
  from?: number;
  blockOn: Severity[];
}

async function allRows(history: AsyncIterable<HistoryRow>): Promise<HistoryRow[]> {
  const rows: HistoryRow[] = [];
  for await (const row of history) {
    if (rows.push(row) <= MAX_ROWS) continue;
    const most = MAX_ROWS.toLocaleString("en-US");
    throw new Fault("invalid", `--learn takes at most ${most} rows. Give it the latest ones.`);
  }
  return rows;
}

export async function printLearningReplay(
  history: AsyncIterable<HistoryRow>,
  options: LearningOptions,
): Promise<void> {
  const { budget, model: drafter = DEFAULT_SETTINGS.models.drafter, from = 1 } = options;
  if (budget === undefined) {
    throw new Fault("invalid", "--learn calls a model, so it needs a limit such as --budget 5.");
  }
  const rows = await allRows(history);
  if (from > Math.max(1, rows.length)) {
    throw new Fault("invalid", `--from is past the last row, which is ${rows.length}.`);
  }
  const spending = startSpending(providerFromEnvironment(), budget, []);
  const models = { ...DEFAULT_SETTINGS.models, drafter };
  const ask = askingOnce(spending.model, models, { once: (_key, work) => work() });
  const result = await replayWithLearning(rows, ask, options).finally(() => {
    tell(spending.costLine());
  });
  printData(options, { ...result, costUsd: toUsd(spending.spent().costMicros) }, learningReport);
  if (result.shortfall === null) return;
  tell(`The replay ended early. ${result.shortfall}`);
  process.exitCode = EXIT_PARTIAL;
}
