import { HistoryRow } from "../../contract/history.ts";
import { readJsonLines } from "../../platform/text/json-lines.ts";

/** The rows of a history file of any length, from a file stream or a request body. */
export function readHistory(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): AsyncIterable<HistoryRow> {
  return readJsonLines(chunks, HistoryRow);
}
