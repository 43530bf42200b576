import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { simulatedHistory } from "../test/support/simulated-team.ts";
import type { BenchResult } from "./benchmark.ts";

const WINNOW = join(import.meta.dirname, "../bin/winnow.js");
const REPORT_PEAK =
  "data:text/javascript,process.on('exit',()=>console.error(process.resourceUsage().maxRSS))";

/** A process of its own, so that the peak is that of `winnow replay` alone. */
function measure(folder: string, rows: number): { seconds: number; megabytes: number } {
  const file = join(folder, `${rows}.jsonl`);
  const history = simulatedHistory(rows, (topic) => topic === "style");
  writeFileSync(file, Array.from(history, (row) => JSON.stringify(row)).join("\n"));
  const started = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    ["--import", REPORT_PEAK, WINNOW, "replay", file, "--json"],
    { stdio: ["ignore", "ignore", "pipe"], encoding: "utf8" },
  );
  if (status !== 0) throw new Error(stderr);
  return { seconds: (performance.now() - started) / 1000, megabytes: Number(stderr) / 1024 };
}

export default function replayScale(): BenchResult {
  const folder = mkdtempSync(join(tmpdir(), "winnow-replay-"));
  try {
    const [small, large] = [measure(folder, 10_000), measure(folder, 100_000)];
    return [
      { label: "100,000 rows ÷ 10,000, in time", value: large.seconds / small.seconds, atMost: 12 },
      { label: "100,000 rows, peak memory", value: large.megabytes, unit: "MB", atMost: 256 },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
