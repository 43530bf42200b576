import { createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

import { importRows, MAX_ROWS_PER_IMPORT } from "../../contract/api/history.ts";
import { describeExport } from "../../contract/api/transfer.ts";
import type { ApiClient } from "../../contract/client.ts";
import { HistoryRow } from "../../contract/history.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { fileChunks } from "../file-chunks.ts";
import { type OutputOptions, printData } from "../terminal.ts";
import { batchesOf, jsonBytes } from "./batches.ts";
import { fileLines } from "./file-lines.ts";
import { progressOf } from "./progress.ts";

/** What a request may hold, less its envelope. */
const MAX_ROW_BYTES = 1_990_000;

interface Options extends OutputOptions {
  repo?: string;
}

/** Refuses here whatever the install would refuse halfway. Returns the number of rows. */
async function check(call: ApiClient, path: string, name: string, repo?: string): Promise<number> {
  const { repositories } = await call(describeExport, {});
  const known = new Set(repositories.map((repository) => repository.name.toLowerCase()));
  const schema = HistoryRow.superRefine((row, context) => {
    if (jsonBytes(row) > MAX_ROW_BYTES) context.addIssue("is too large to send");
    if (repo !== undefined || known.has(row.repo.trim().toLowerCase())) return;
    context.addIssue(
      `no repository ${row.repo} is installed that you have access to. --repo names another.`,
    );
  });
  let count = 0;
  for await (const _ of fileLines(path, schema, name)) count += 1;
  if (count === 0) throw new Fault("invalid", `${name} has no rows.`);
  return count;
}

async function send(call: ApiClient, path: string, name: string, options: Options): Promise<void> {
  const { repo } = options;
  const report = progressOf(name, await check(call, path, name, repo));
  const totals = { imported: 0, known: 0 };
  for await (const rows of batchesOf(fileLines(path, HistoryRow, name), MAX_ROWS_PER_IMPORT)) {
    const { imported, known } = await call(importRows, { repo, rows });
    totals.imported += imported;
    totals.known += known;
    report(totals.imported + totals.known);
  }
  printData(options, totals, ({ imported, known }) => {
    const repeats = known > 0 ? ` The log already had ${countOf(known, "row")}.` : "";
    return `Imported ${countOf(imported, "decision")}.${repeats}`;
  });
}

export async function importFile(call: ApiClient, path: string, options: Options): Promise<void> {
  if (path !== "-" && statSync(path).isFile()) return send(call, path, path, options);
  // A pipe can be read only once, and the rows are read twice.
  const folder = mkdtempSync(join(tmpdir(), "winnow-import-"));
  try {
    const copy = join(folder, "history.jsonl");
    await pipeline(fileChunks(path), createWriteStream(copy));
    return await send(call, copy, path === "-" ? "Standard input" : path, options);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
