import { createReadStream } from "node:fs";

import { Fault, messageOf } from "../platform/fault.ts";
import { cleanText, countOf } from "../platform/text/lines.ts";

const UTF_16_MARKS: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

const CAUSES: Record<string, string> = {
  EISDIR: "it is a folder. Name a file in it.",
  ENOENT: "there is no such file.",
  ENOTDIR: "there is no such file.",
  EACCES: "you have no permission to read it.",
};

function inPlainWords(error: unknown): string {
  const code = error instanceof Error && "code" in error ? String(error.code) : "";
  return CAUSES[code] ?? messageOf(error);
}

/** The bytes of a file that was named on the command line; `-` is standard input. */
export async function* fileChunks(path: string): AsyncGenerator<Uint8Array> {
  try {
    yield* path === "-" ? process.stdin : createReadStream(path);
  } catch (cause) {
    throw new Fault("invalid", `Cannot read ${path}: ${inPlainWords(cause)}`, { cause });
  }
}

/** The whole file, refused as soon as it passes `maxBytes`. */
export async function fileText(path: string, maxBytes: number): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of fileChunks(path)) {
    size += chunk.length;
    if (size > maxBytes)
      throw new Fault("too_large", `${path} is over ${countOf(maxBytes, "byte")}.`);
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  // Windows PowerShell saves redirected output as UTF-16.
  const encoding = UTF_16_MARKS[bytes.subarray(0, 2).toString("hex")] ?? "utf-8";
  try {
    return cleanText(new TextDecoder(encoding, { fatal: true }).decode(bytes));
  } catch {
    throw new Fault("invalid", `${path} is not UTF-8 text.`);
  }
}
