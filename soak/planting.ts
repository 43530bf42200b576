import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Plant } from "./plants.ts";

/** The variable of the Worker that names the plant in force. */
export const PLANT_VARIABLE = "SOAK_PLANT";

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

/** Each file's text, with its faults in it. A fault acts only while the variable names it. */
function mutatedFiles(plants: readonly [string, Plant][]): Map<string, string> {
  const files = new Map<string, string>();
  for (const [name, { file, from, to }] of plants) {
    const parts = (files.get(file) ?? fs.readFileSync(join(ROOT, file), "utf8")).split(from);
    if (parts.length !== 2) {
      throw new Error(
        `A plant needs \`${from}\` once in ${file}, and it is there ${parts.length - 1} times.`,
      );
    }
    files.set(
      file,
      parts.join(`(process.env.${PLANT_VARIABLE} === "${name}" ? (${to}) : (${from}))`),
    );
  }
  return files;
}

/** Builds one Worker from a temporary copy of the source, with the faults planted in the copy. */
export async function withPlantedBundle<Result>(
  plants: readonly [string, Plant][],
  work: (bundleDir: string) => Promise<Result>,
): Promise<Result> {
  const files = mutatedFiles(plants);
  const copy = fs.mkdtempSync(join(tmpdir(), "winnow-plant-"));
  try {
    for (const input of BUILD_INPUTS) {
      fs.cpSync(join(ROOT, input), join(copy, input), { recursive: true });
    }
    fs.symlinkSync(join(ROOT, "node_modules"), join(copy, "node_modules"), "junction");
    for (const [file, text] of files) fs.writeFileSync(join(copy, file), text);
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
