import { createReadStream } from "node:fs";

import { Fault, messageOf } from "../platform/fault.ts";

/** The bytes of a file that was named on the command line; `-` is standard input. */
export async function* fileChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (cause) {
    throw new Fault("invalid", `Cannot read ${path}: ${messageOf(cause)}`, { cause });
  }
}
