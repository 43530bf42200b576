import { MAX_ROWS_PER_IMPORT } from "../../../src/contract/api/history.ts";
import { HistoryRow } from "../../../src/contract/history.ts";
import { parseJsonLine } from "../../../src/contract/json-line.ts";

const LARGEST_FILE_MB = 50;
/** Leaves room within the 2 MB that a request may have. */
const BATCH_BYTES = 1_500_000;
const UTF_16_MARKS: Record<string, string> = { "255,254": "utf-16le", "254,255": "utf-16be" };

function bytesOf(row: HistoryRow): number {
  return new TextEncoder().encode(JSON.stringify(row)).length;
}

function decode(bytes: Uint8Array): string {
  const encoding = UTF_16_MARKS[bytes.subarray(0, 2).join()] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error("The file is not UTF-8 text.", { cause });
  }
}

function readLine(line: string, number: number): HistoryRow[] {
  const parsed = parseJsonLine(line, number, HistoryRow);
  if ("problem" in parsed) throw new Error(parsed.problem);
  if (parsed.rows.some((row) => bytesOf(row) > BATCH_BYTES)) {
    throw new Error(`Line ${number} is larger than the limit of ${BATCH_BYTES / 1e6} MB.`);
  }
  return parsed.rows;
}

/** The whole file is checked before a row is sent, so that a bad line leaves nothing half done. */
export async function readHistoryFile(file: Blob): Promise<HistoryRow[]> {
  if (file.size > LARGEST_FILE_MB * 1e6) {
    throw new Error(
      `The file is larger than the limit of ${LARGEST_FILE_MB} MB. Split it by lines.`,
    );
  }
  const rows = decode(new Uint8Array(await file.arrayBuffer()))
    .split(/\r\n?|\n/)
    .flatMap((line, index) => readLine(line, index + 1));
  if (rows.length === 0) throw new Error("The file has no rows.");
  return rows;
}

/** In order, each within what one request takes. */
export function* batchesOf(rows: readonly HistoryRow[]): Generator<HistoryRow[]> {
  let batch: HistoryRow[] = [];
  let bytes = 0;
  for (const row of rows) {
    const size = bytesOf(row);
    if (batch.length === MAX_ROWS_PER_IMPORT || bytes + size > BATCH_BYTES) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(row);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
