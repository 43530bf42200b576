import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

import { exportRows } from "../../contract/api/history.ts";
import { describeExport, exportRecords, Manifest } from "../../contract/api/transfer.ts";
import type { ApiClient } from "../../contract/client.ts";
import { PartName } from "../../contract/export-records.ts";
import { cleanText } from "../../platform/text/lines.ts";
import { tell } from "../terminal.ts";
import { fileOf, HISTORY_FILE, MANIFEST_FILE, type Shelf, shelve } from "./layout.ts";
import { progressOf } from "./progress.ts";

type PageReader = (cursor?: string) => Promise<{ lines: object[]; nextCursor: string | null }>;

/** Holds one page at a time. Returns the number of lines. */
async function writeLines(folder: string, file: string, read: PageReader): Promise<number> {
  const report = progressOf(file);
  let count = 0;
  let cursor: string | undefined;
  do {
    const { lines, nextCursor } = await read(cursor);
    appendFileSync(join(folder, file), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
    count += lines.length;
    report(count);
    cursor = nextCursor ?? undefined;
  } while (cursor);
  return count;
}

function putIn(folder: string): Shelf["put"] {
  return (file, text) => {
    // Reading evens out a file's line ends, and takes an empty one for damage. Such texts stay inline.
    if (text === "" || text !== cleanText(text).toWellFormed()) return text;
    const path = join(folder, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
    return { file };
  };
}

export async function writeExport(call: ApiClient, folder: string): Promise<Manifest> {
  const head = await call(describeExport, {});
  const shelf = { repositories: head.repositories, put: putIn(folder) };
  const counts: Record<string, number> = {};
  for (const part of PartName.options) {
    counts[part] = await writeLines(folder, fileOf(part), async (cursor) => {
      const { records, nextCursor } = await call(exportRecords, { part, cursor });
      if (records.some(({ isTextLost }) => isTextLost)) {
        tell(`The install has lost the text of a revision: see isTextLost in ${fileOf(part)}.`);
      }
      return { lines: records.map((record) => shelve(shelf, part, record)), nextCursor };
    });
  }
  await writeLines(folder, HISTORY_FILE, async (cursor) => {
    const { rows, nextCursor } = await call(exportRows, { cursor, limit: 500 });
    return { lines: rows, nextCursor };
  });

  // A repository may have come or gone meanwhile, and a record may name either.
  const seen = [...head.repositories, ...(await call(describeExport, {})).repositories];
  const repositories = [...new Map(seen.map((each) => [each.id, each])).values()];
  const manifest = Manifest.parse({ ...head, repositories, counts });
  writeFileSync(join(folder, MANIFEST_FILE), `${JSON.stringify(manifest, null, 2)}\n`);
  return manifest;
}
