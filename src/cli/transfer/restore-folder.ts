import {
  beginRestore,
  MAX_RECORDS_PER_RESTORE,
  recordsBefore,
  type RepositoryMatch,
  restoreRecords,
} from "../../contract/api/transfer.ts";
import type { ApiClient } from "../../contract/client.ts";
import { PartName } from "../../contract/export-records.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { type OutputOptions, printData, tell } from "../terminal.ts";
import { batchesOf } from "./batches.ts";
import { fileOf } from "./layout.ts";
import { describeContents, progressOf } from "./progress.ts";
import { checkExport, readRecords } from "./read-export.ts";

const EXIT_PARTIAL = 3;

function remarkOn({ name, installedAs, matchedBy }: RepositoryMatch): string[] {
  if (installedAs === null) {
    return [`${name} is not installed. Its records are kept, and apply once the App is on it.`];
  }
  if (matchedBy === "name") return [`${name} has another GitHub id here, and was matched by name.`];
  return installedAs === name ? [] : [`${name} is ${installedAs} here.`];
}

function stopped(cause: unknown): never {
  const message = `The restore stopped, and the same command resumes it. ${messageOf(cause)}`;
  throw new Fault("upstream", message, { cause });
}

export async function restoreFolder(
  call: ApiClient,
  folder: string,
  options: OutputOptions,
): Promise<void> {
  const manifest = await checkExport(folder);
  const { counts } = manifest;
  const { restoreId, repositories, done } = await call(beginRestore, { manifest });
  let restored = 0;
  let clashed = 0;
  for (const part of PartName.options) {
    const report = progressOf(fileOf(part), counts[part]);
    const known = done - recordsBefore(counts, part);
    if (counts[part] === 0 || known >= counts[part]) continue;
    let next = 0;
    const lines = readRecords(folder, manifest, part);
    for await (const records of batchesOf(lines, MAX_RECORDS_PER_RESTORE)) {
      const from = next;
      next += records.length;
      if (next <= known) continue;
      const { clashes } = await call(restoreRecords, { restoreId, part, from, records }).catch(
        stopped,
      );
      for (const place of clashes) {
        tell(
          `${fileOf(part)}, record ${place + 1}: left out, as the install has one in its place.`,
        );
      }
      restored += next - Math.max(from, known) - clashes.length;
      clashed += clashes.length;
      report(next);
    }
  }

  if (clashed > 0) process.exitCode = EXIT_PARTIAL;
  const isRepeat = done > 0 && restored + clashed === 0;
  printData(options, { restored, known: done, clashed, counts, repositories }, () =>
    [
      isRepeat ? "This export was restored before." : `Restored ${describeContents(manifest)}.`,
      ...(clashed > 0 ? [`Left out: ${countOf(clashed, "record")}.`] : []),
      ...repositories.flatMap(remarkOn),
    ].join("\n"),
  );
}
