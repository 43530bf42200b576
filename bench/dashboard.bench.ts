// The gzipped JavaScript that a first visit to each page loads, without what loads on demand.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { currentBundle } from "../sandbox/worker/bundle.ts";
import type { Figure } from "./benchmark.ts";

type ViteManifest = Record<string, { file: string; imports?: string[] }>;

const FIRST_PAGE = "reviews";
const MOST_KB = 200;

function filesOf(manifest: ViteManifest, entries: string[]): string[] {
  const reached = new Set(entries);
  for (const name of reached) manifest[name]?.imports?.forEach((next) => reached.add(next));
  return [...reached].flatMap((name) => manifest[name]?.file ?? []);
}

export default async function measure(): Promise<Figure[]> {
  const folder = join(await currentBundle(), "assets");
  const read = (file: string): Buffer => readFileSync(join(folder, file));
  const manifest: ViteManifest = JSON.parse(read(".vite/manifest.json").toString());
  return Object.keys(manifest).flatMap((entry) => {
    const page = /^pages\/(\w+)\/page\.tsx$/.exec(entry)?.[1];
    if (!page) return [];
    const files = ["boot.js", ...filesOf(manifest, ["index.html", entry])];
    const bytes = files.reduce((sum, file) => sum + gzipSync(read(file)).length, 0);
    const atMost = page === FIRST_PAGE ? MOST_KB : undefined;
    return { label: `${page} page`, value: bytes / 1000, unit: "KB", atMost };
  });
}
