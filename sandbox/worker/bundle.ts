import * as fs from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { hashOfFiles } from "../../scripts/hash-of-files.ts";
import type { Manifest } from "./manifest.ts";

export interface Bundle extends Manifest {
  folder: string;
}

const INPUTS = [
  "wrangler.toml",
  "package-lock.json",
  "src",
  "skills",
  "dashboard",
  "migrations",
  "sandbox/probe",
  "sandbox/worker/build.ts",
];
const KEEP_UNUSED_MS = 60 * 60 * 1000;

function removeUnused(cache: string): void {
  for (const folder of fs.readdirSync(cache).map((name) => join(cache, name))) {
    const usedAt = fs.statSync(folder, { throwIfNoEntry: false })?.mtimeMs ?? 0;
    if (Date.now() - usedAt > KEEP_UNUSED_MS) fs.rmSync(folder, { recursive: true, force: true });
  }
}

/** The folder of this checkout's bundle, built now unless its inputs are unchanged. */
export async function currentBundle(): Promise<string> {
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const cache = join(root, ".wrangler", "sandbox");
  const folder = join(cache, hashOfFiles(root, INPUTS));
  if (fs.existsSync(folder)) {
    fs.utimesSync(folder, new Date(), new Date());
    return folder;
  }
  fs.mkdirSync(cache, { recursive: true });
  removeUnused(cache);
  // Built aside and renamed, so that a second process never sees half a bundle.
  const staging = fs.mkdtempSync(`${folder}-`);
  try {
    // Loaded only now, because importing wrangler takes about as long as starting the sandbox.
    const { buildBundle } = await import("./build.ts");
    await buildBundle(root, staging);
    if (!fs.existsSync(folder)) fs.renameSync(staging, folder);
  } finally {
    fs.rmSync(staging, { recursive: true, force: true });
  }
  return folder;
}

export function readBundle(folder: string): Bundle {
  const manifest: Manifest = JSON.parse(fs.readFileSync(join(folder, "manifest.json"), "utf8"));
  return { ...manifest, folder };
}
