import type { z } from "zod";

import { parseJsonLine } from "../../contract/json-line.ts";
import { Fault, messageOf } from "../fault.ts";

const LONGEST_LINE = 1_000_000;
const LF = 0x0a;

/** Reads UTF-8 JSON Lines a row at a time. Blank lines are skipped; a bad row names its line. */
export async function* readJsonLines<Schema extends z.ZodType>(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  schema: Schema,
): AsyncGenerator<z.output<Schema>> {
  const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false });
  let number = 1;
  let unfinished = "";

  // A line at a time, so that a bad byte is named by its line.
  function append(bytes: Uint8Array, stream: boolean): void {
    try {
      unfinished += decoder.decode(bytes, { stream });
    } catch (cause) {
      throw new Fault("invalid", `Line ${number} is not UTF-8. Save the file as UTF-8.`, { cause });
    }
    checkLength(unfinished, number);
  }

  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(LF); end !== -1; end = chunk.indexOf(LF, start)) {
      append(chunk.subarray(start, end), false);
      yield* parseLine(unfinished, number, schema);
      number += 1;
      unfinished = "";
      start = end + 1;
    }
    append(chunk.subarray(start), true);
  }
  append(new Uint8Array(), false);
  yield* parseLine(unfinished, number, schema);
}

function checkLength(line: string, number: number): void {
  if (line.length <= LONGEST_LINE) return;
  const limit = LONGEST_LINE.toLocaleString("en-US");
  throw new Fault("too_large", `Line ${number} is longer than the limit of ${limit} characters.`);
}

function parseLine<Schema extends z.ZodType>(
  line: string,
  number: number,
  schema: Schema,
): z.output<Schema>[] {
  const parsed = parseJsonLine(line, number, schema);
  if ("problem" in parsed) throw new Fault("invalid", parsed.problem);
  return parsed.rows;
}

/** @param subject What the text is, to begin the message with. */
export function parseJson(text: string, subject: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Fault("invalid", `${subject} is not JSON in UTF-8: ${messageOf(cause)}`, { cause });
  }
}
