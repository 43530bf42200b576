import { createWriteStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";

import {
  ImportedRow,
  importRows,
  MAX_ROWS_PER_IMPORT,
  removeRows,
} from "../../contract/api/history.ts";
import { describeExport } from "../../contract/api/transfer.ts";
import type { ApiClient } from "../../contract/client.ts";
import { HistoryRow } from "../../contract/history.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { fileChunks } from "../file-chunks.ts";
import { type OutputOptions, printData, tell } from "../terminal.ts";
import { batchesOf, jsonBytes } from "./batches.ts";
import { fileLines } from "./file-lines.ts";
import { progressOf } from "./progress.ts";

/** What a request may hold, less its envelope. */
const MAX_ROW_BYTES = 1_990_000;
const EXIT_PARTIAL = 3;

interface Options extends OutputOptions {
  repo?: string;
  undo?: boolean;
}

interface Plan {
  count: number;
  /** By the name in the file, in lower case: where its rows go. The others are left out. */
  homes: Map<string, string>;
  leftOut: Map<string, number>;
}

function nameOf({ repo }: HistoryRow): string {
  return repo.trim().toLowerCase();
}

/** Reads the whole file, and refuses here whatever the install would refuse halfway. */
async function planOf(
  call: ApiClient,
  path: string,
  name: string,
  options: Options,
): Promise<Plan> {
  const { repo, undo } = options;
  const { repositories } = await call(describeExport, {});
  const installed = new Set(repositories.map((repository) => repository.name.toLowerCase()));
  const schema = (undo ? HistoryRow : ImportedRow).superRefine((row, context) => {
    if (jsonBytes(row) > MAX_ROW_BYTES) context.addIssue("is too large to send");
  });
  const counts = new Map<string, number>();
  for await (const row of fileLines(path, schema, name)) {
    counts.set(nameOf(row), (counts.get(nameOf(row)) ?? 0) + 1);
  }
  if (counts.size === 0) throw new Fault("invalid", `${name} has no rows.`);

  const plan: Plan = { count: 0, homes: new Map(), leftOut: new Map() };
  // In a file of several repositories, `--repo` takes only the rows that have no place of their own.
  const takesAll = repo !== undefined && (undo || counts.size === 1);
  for (const [named, count] of counts) {
    const home = installed.has(named) && !takesAll ? named : repo;
    if (home === undefined) plan.leftOut.set(named, count);
    else plan.homes.set(named, home);
    plan.count += home === undefined ? 0 : count;
  }
  return plan;
}

function leftOutNotice({ leftOut }: Plan): string {
  const rows = [...leftOut].map(([repo, count]) => `${countOf(count, "row")} of ${repo}`);
  return `Left out ${rows.join(", ")}: no such repository is installed that you have access to. --repo names one for them.`;
}

/** One repository's rows, in order. */
async function* rowsFor(path: string, plan: Plan, home: string): AsyncGenerator<HistoryRow> {
  for await (const row of fileLines(path, HistoryRow)) {
    if (plan.homes.get(nameOf(row)) === home) yield row;
  }
}

async function send(call: ApiClient, path: string, name: string, options: Options): Promise<void> {
  const plan = await planOf(call, path, name, options);
  if (plan.count === 0) throw new Fault("invalid", leftOutNotice(plan));
  const report = progressOf(name, plan.count);
  const totals = { imported: 0, known: 0 };
  let [sent, removed] = [0, 0];
  for (const repo of new Set(plan.homes.values())) {
    for await (const rows of batchesOf(rowsFor(path, plan, repo), MAX_ROWS_PER_IMPORT)) {
      if (options.undo) {
        removed += (await call(removeRows, { repo, rows })).removed;
      } else {
        const { imported, known } = await call(importRows, { repo, rows });
        totals.imported += imported;
        totals.known += known;
      }
      report((sent += rows.length));
    }
  }
  if (options.undo) {
    return printData(options, { removed }, () => `Removed ${countOf(removed, "decision")}.`);
  }
  printData(options, totals, ({ imported, known }) => {
    const repeats = known > 0 ? ` The log already had ${countOf(known, "row")}.` : "";
    return `Imported ${countOf(imported, "decision")}.${repeats}`;
  });
  if (plan.leftOut.size === 0) return;
  tell(leftOutNotice(plan));
  process.exitCode = EXIT_PARTIAL;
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
