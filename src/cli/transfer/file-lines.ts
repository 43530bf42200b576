import type { z } from "zod";

import { Fault } from "../../platform/fault.ts";
import { readJsonLines } from "../../platform/text/json-lines.ts";
import { fileChunks } from "../file-chunks.ts";

/** The rows of a JSON Lines file. A bad one is named by `name` and its line. */
export async function* fileLines<Row>(
  path: string,
  schema: z.ZodType<Row>,
  name = path,
): AsyncGenerator<Row> {
  try {
    yield* readJsonLines(fileChunks(path), schema);
  } catch (cause) {
    if (!(cause instanceof Fault) || !cause.message.startsWith("Line ")) throw cause;
    throw new Fault(cause.code, cause.message.replace("Line", `${name}, line`), { cause });
  }
}
