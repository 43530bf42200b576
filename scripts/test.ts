// npm test: vitest and the core browser journeys. With arguments, only vitest, which gets them.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { resolve } from "node:path";
import { text } from "node:stream/consumers";

import { currentBundle } from "../sandbox/worker/bundle.ts";
import { findChromium } from "./find-chromium.ts";

async function runVitest(args: string[]): Promise<boolean> {
  const [status] = await once(spawn("vitest", ["run", ...args], { stdio: "inherit" }), "close");
  return status === 0;
}

/** Its report is held back, so that it does not run into vitest's. */
async function runJourneys(): Promise<{ passed: boolean; report: string }> {
  if (!findChromium()) {
    const report =
      "Skipped the dashboard's journeys in test/journeys/: no Chromium is on PATH or in CHROMIUM_PATH.";
    return { passed: true, report };
  }
  const child = spawn("playwright", ["test", "--grep", "@core"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [report, [status]] = await Promise.all([text(child.stdout), once(child, "close")]);
  return { passed: status === 0, report };
}

async function runBoth(): Promise<boolean> {
  // Built first, or each would build it.
  await currentBundle();
  const [passed, journeys] = await Promise.all([runVitest([]), runJourneys()]);
  console.log(journeys.report);
  return passed && journeys.passed;
}

// The tests start Node some hundreds of times.
process.env.NODE_COMPILE_CACHE ??= resolve("node_modules/.cache/node");

const args = process.argv.slice(2);
process.exitCode = (await (args.length > 0 ? runVitest(args) : runBoth())) ? 0 : 1;
