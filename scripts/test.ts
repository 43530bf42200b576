// npm test: vitest and then the browser journeys. With arguments, only vitest, which gets them.
import { spawnSync } from "node:child_process";

import { findChromium } from "./find-chromium.ts";

function run(command: string, args: string[]): void {
  const { status } = spawnSync(command, args, { stdio: "inherit" });
  if (status !== 0) process.exit(status ?? 1);
}

function runJourneys(): void {
  if (findChromium()) return run("playwright", ["test"]);
  console.warn(
    "Skipped the dashboard's journeys in test/journeys/: no Chromium is on PATH or in CHROMIUM_PATH.",
  );
}

const args = process.argv.slice(2);
run("vitest", ["run", ...args]);
if (args.length === 0) runJourneys();
