import { createReadStream } from "node:fs";
import { join } from "node:path";

import type { HistoryRow, ReplayTotals } from "../src/contract/history.ts";
import { readHistory, replay } from "../src/learning/replay/replay.ts";
import { seededRandom, shuffled } from "../test/support/simulated-team.ts";
import type { BenchOptions, BenchResult, Figure } from "./benchmark.ts";
import { dataFiles } from "./data-files.ts";

const SETS = ["consistent", "triage", "experts"];
const SHUFFLES = 10;
const REORDERINGS = 30;

function percent({ hidden, total }: ReplayTotals["kept"]): number {
  return total === 0 ? 0 : (100 * hidden) / total;
}

/** Where there is little to learn: 1% of kept findings, or a third of the number removed. */
function allowedLoss({ dropped, kept }: ReplayTotals): number {
  return Math.max(1, percent({ hidden: dropped.hidden / 3, total: kept.total }));
}

async function inOrder(file: string, rows: HistoryRow[], learnable: boolean): Promise<Figure[]> {
  const totals = await replay(rows);
  const { dropped, kept } = totals;
  return [
    {
      label: `${file}: rejected removed (${dropped.hidden} of ${dropped.total})`,
      value: percent(dropped),
      unit: "%",
      atLeast: learnable ? 30 : undefined,
    },
    {
      label: `${file}: kept lost (${kept.hidden} of ${kept.total})`,
      value: percent(kept),
      unit: "%",
      atMost: learnable ? 5 : allowedLoss(totals),
    },
  ];
}

async function withShuffledOutcomes(file: string, rows: HistoryRow[]): Promise<Figure> {
  const random = seededRandom(1);
  let harmed = 0;
  for (let trial = 0; trial < SHUFFLES; trial += 1) {
    const donors = shuffled(rows, random);
    const totals = await replay(
      rows.map((row, i) => ({ ...row, outcome: (donors[i] ?? row).outcome })),
    );
    if (percent(totals.kept) > allowedLoss(totals)) harmed += 1;
  }
  return { label: `${file}: shuffles of ${SHUFFLES} that lose too much`, value: harmed, atMost: 0 };
}

async function reordered(file: string, rows: HistoryRow[]): Promise<Figure[]> {
  const random = seededRandom(2);
  const pullRequests = [...Map.groupBy(rows, (row) => `${row.repo}#${row.pr}`).values()];
  const trials: { removed: number; lost: number }[] = [];
  for (let trial = 0; trial < REORDERINGS; trial += 1) {
    const { dropped, kept } = await replay(shuffled(pullRequests, random).flat());
    trials.push({ removed: percent(dropped), lost: percent(kept) });
  }
  const label = `${file}, ${REORDERINGS} reorderings`;
  const [removed, lost] = [trials.map((t) => t.removed), trials.map((t) => t.lost)];
  return [
    { label: `${label}: least removed`, value: Math.min(...removed), unit: "%" },
    { label: `${label}: most removed`, value: Math.max(...removed), unit: "%" },
    { label: `${label}: most lost`, value: Math.max(...lost), unit: "%" },
    {
      label: `${label}: within both targets`,
      value: trials.filter((t) => t.removed >= 30 && t.lost <= 5).length,
    },
  ];
}

export default async function replayHistories({ data }: BenchOptions): Promise<BenchResult> {
  const files = data ? SETS.flatMap((set) => dataFiles(data, set)) : [];
  if (!data || files.length === 0) {
    return { skipped: `needs --data DIR with any of ${SETS.join(", ")} as *.jsonl.` };
  }
  const figures: Figure[] = [];
  for (const file of files) {
    const rows = await Array.fromAsync(readHistory(createReadStream(join(data, file))));
    const learnable = file.startsWith("consistent");
    figures.push(...(await inOrder(file, rows, learnable)), await withShuffledOutcomes(file, rows));
    if (learnable) figures.push(...(await reordered(file, rows)));
  }
  return figures;
}
