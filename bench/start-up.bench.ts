import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { z } from "zod";

import type { Figure } from "./benchmark.ts";
import { median } from "./median.ts";

const STARTS = 5;

const CpuProfile = z.object({
  nodes: z.array(z.object({ id: z.number(), callFrame: z.object({ functionName: z.string() }) })),
  samples: z.array(z.number()),
  timeDeltas: z.array(z.number()),
});

function wrangler(...args: string[]): void {
  execFileSync("wrangler", args, { cwd: join(import.meta.dirname, ".."), stdio: "pipe" });
}

function activeMilliseconds(file: string): number {
  const { nodes, samples, timeDeltas } = CpuProfile.parse(JSON.parse(readFileSync(file, "utf8")));
  const idle = nodes.find(({ callFrame }) => callFrame.functionName === "(idle)")?.id;
  const active = timeDeltas.filter((_, index) => samples[index] !== idle);
  return active.reduce((total, microseconds) => total + microseconds / 1000, 0);
}

/** Reads wrangler's own profile of the Worker's global scope. */
export default function startUp(): Figure[] {
  const folder = mkdtempSync(join(tmpdir(), "winnow-start-up-"));
  const [bundle, profile] = [join(folder, "bundle"), join(folder, "start.cpuprofile")];
  try {
    wrangler("deploy", "--dry-run", "--outfile", bundle);
    const times = Array.from({ length: STARTS }, () => {
      wrangler("check", "startup", "--worker", bundle, "--outfile", profile);
      return activeMilliseconds(profile);
    });
    return [{ label: "Worker start-up, median", value: median(times), unit: "ms", atMost: 250 }];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
