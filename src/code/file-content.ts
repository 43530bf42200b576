import { cleanText } from "../text/lines.ts";
import { type FileContent, MAX_FILE_BYTES } from "./source.ts";

/** git's own test: a NUL among the first 8,000 bytes. */
const BINARY_PROBE_BYTES = 8_000;

export function decodeFile(bytes: Uint8Array): FileContent {
  if (bytes.subarray(0, BINARY_PROBE_BYTES).includes(0)) return { kind: "binary" };
  return { kind: "text", text: cleanText(new TextDecoder().decode(bytes)) };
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
  return decodeFile(Buffer.concat(chunks));
}
