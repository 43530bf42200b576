import { cleanText } from "../text/lines.ts";
import { type FileContent, MAX_FILE_BYTES } from "./source.ts";

/** git's own test: a NUL among the first 8,000 bytes. */
const BINARY_PROBE_BYTES = 8_000;

export function isBinary(bytes: Uint8Array): boolean {
  return bytes.subarray(0, BINARY_PROBE_BYTES).includes(0);
}

export function decodeText(bytes: Uint8Array): string {
  return cleanText(new TextDecoder().decode(bytes));
}

/** Stops reading, and cancels the stream, once the file proves too large. */
export async function readFileStream(stream: AsyncIterable<Uint8Array>): Promise<FileContent> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) return { kind: "too_large" };
    chunks.push(chunk);
  }
  const bytes = Buffer.concat(chunks);
  return isBinary(bytes) ? { kind: "binary" } : { kind: "text", text: decodeText(bytes) };
}
