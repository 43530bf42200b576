import { existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

import type { Manifest } from "../../contract/api/transfer.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { ENTRIES, MANIFEST_FILE } from "./layout.ts";
import { readManifest } from "./read-export.ts";

/** Inside the destination, so that moving out of it never crosses a file system. */
const UNFINISHED = ".winnow-unfinished";

/** An install never loses these, so fewer of them means another install, or a narrower view. */
const GROWING = ["revisions", "learnings", "decisions"] as const;

async function earlierExport(folder: string): Promise<Manifest | null> {
  const found = statSync(folder, { throwIfNoEntry: false });
  if (found?.isFile()) {
    throw new Fault("conflict", `${folder} is a file, and an export is a folder. Name another.`);
  }
  const entries = found ? readdirSync(folder) : [];
  if (entries.every((entry) => entry === UNFINISHED || entry === ".git")) return null;
  const refusal = `${folder} is neither empty nor an export, so it was left alone`;
  if (!entries.includes(MANIFEST_FILE)) throw new Fault("conflict", `${refusal}.`);
  return readManifest(folder).catch((error: unknown) => {
    throw new Fault("conflict", `${refusal}: ${messageOf(error)}`);
  });
}

/**
 * Has `write` fill a new folder, and only then moves its files to `folder`. An earlier export there
 * is replaced, and whatever lies beside it stays.
 */
export async function replaceExport(
  folder: string,
  write: (unfinished: string) => Promise<Manifest>,
): Promise<Manifest> {
  const earlier = await earlierExport(folder);
  const unfinished = join(folder, UNFINISHED);
  rmSync(unfinished, { recursive: true, force: true });
  // It quotes private code.
  const created = mkdirSync(folder, { recursive: true, mode: 0o700 });
  mkdirSync(unfinished);
  try {
    const manifest = await write(unfinished);
    const shrunk = GROWING.find((part) => manifest.counts[part] < (earlier?.counts[part] ?? 0));
    if (shrunk) {
      const problem = `The export in ${folder} has more ${shrunk} than this install gave`;
      throw new Fault("conflict", `${problem}, so it was left alone. Name another folder.`);
    }
    for (const entry of ENTRIES) {
      const [from, to] = [join(unfinished, entry), join(folder, entry)];
      rmSync(to, { recursive: true, force: true });
      if (existsSync(from)) renameSync(from, to);
    }
    return manifest;
  } catch (error) {
    if (created) rmSync(folder, { recursive: true, force: true });
    throw error;
  } finally {
    rmSync(unfinished, { recursive: true, force: true });
  }
}
