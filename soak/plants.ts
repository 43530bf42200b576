import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { InvariantName } from "./invariants/catalog.ts";

export interface Plant {
  /** What the mutated Worker gets wrong. */
  fault: string;
  file: string;
  from: string;
  to: string;
}

/** One fault for each invariant, under the name of the invariant that must catch it. */
export const PLANTS: Record<InvariantName, Plant> = {
  answered: {
    fault: "A run that ends takes the waiting triggers with it",
    file: "src/pulls/transition.ts",
    from: "const finished = { ...state, lease: null, job: null };",
    to: "const finished = { ...state, lease: null, job: null, waiting: [] };",
  },
  "posted-once": {
    fault: "A retry does not look for its marker",
    file: "src/pulls/runs/store.ts",
    from: "return row?.attempts !== 1;",
    to: "return false;",
  },
  "paid-once": {
    fault: "A resumed run overlooks some of its journal",
    file: "src/pulls/runs/journal.ts",
    from: "if (stored !== undefined) return stored;",
    to: "if (stored !== undefined && Math.random() < 0.6) return stored;",
  },
  "within-caps": {
    fault: "A shared cap counts open reservations, and not what was spent",
    file: "src/spend/book/totals.ts",
    from: "used: spent + reserved }",
    to: "used: reserved }",
  },
  settled: {
    fault: "A call that was cut off, or whose usage is unknown, is never settled",
    file: "src/spend/book/calls.ts",
    from: "if (!call || call.cost !== null) return;",
    to: 'if (!call || call.cost !== null || settlement.kind === "unknown") return;',
  },
  "totals-match": {
    fault: "A finding's new decision does not take back what its earlier ones counted for",
    file: "src/learning/decisions/log.ts",
    from: "countInto(changes, earlier, -1);",
    to: "",
  },
  "never-falsely-clean": {
    fault: "The gate takes a refused review for a finished one",
    file: "src/findings/gate/result.ts",
    from: 'if (run?.status === "refused") return ',
    to: 'if (run?.status === "refused") return null && ',
  },
};

const ROOT = join(import.meta.dirname, "..");
const BUILD_INPUTS = [
  "bin",
  "migrations",
  "sandbox",
  "scripts",
  "skills",
  "src",
  "package.json",
  "package-lock.json",
  "tsconfig.json",
  "wrangler.toml",
];

/** The text of the plant's file, with the fault in it. */
export function mutated({ file, from, to }: Plant): string {
  const parts = fs.readFileSync(join(ROOT, file), "utf8").split(from);
  if (parts.length === 2) return parts.join(to);
  throw new Error(
    `A plant needs \`${from}\` once in ${file}, and it is there ${parts.length - 1} times.`,
  );
}

/** Builds a Worker from a temporary copy of the source, with the fault planted in the copy. */
export async function withPlantedBundle<Result>(
  plant: Plant,
  work: (bundleDir: string) => Promise<Result>,
): Promise<Result> {
  const source = mutated(plant);
  const copy = fs.mkdtempSync(join(tmpdir(), "winnow-plant-"));
  try {
    for (const input of BUILD_INPUTS) {
      fs.cpSync(join(ROOT, input), join(copy, input), { recursive: true });
    }
    fs.symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
    fs.writeFileSync(join(copy, plant.file), source);
    // The simulation opens no page, and the dashboard takes longer to build than the Worker.
    fs.writeFileSync(join(copy, "scripts/build-dashboard.ts"), "");
    fs.mkdirSync(join(copy, "dashboard/dist"), { recursive: true });
    // Loaded only now, because importing wrangler is slow.
    const { buildBundle } = await import("../sandbox/worker/build.ts");
    await buildBundle(copy, join(copy, "bundle"));
    return await work(join(copy, "bundle"));
  } finally {
    fs.rmSync(copy, { recursive: true, force: true });
  }
}
