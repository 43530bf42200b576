import { readdirSync } from "node:fs";

/** The parts of a data set in a folder: `triage.jsonl`, `triage.dev.jsonl` and so on. */
export function dataFiles(folder: string, set: string): string[] {
  return readdirSync(folder).filter(
    (file) => file.startsWith(`${set}.`) && file.endsWith(".jsonl"),
  );
}
