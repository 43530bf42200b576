import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

import { createTarDecoder, type ParsedTarEntry } from "modern-tar";

const CHUNK_BYTES = 65_536;

/** Left to itself, workerd hands a body over 4 KB at a time, and each piece leaves garbage. */
async function* largeChunks(bytes: ReadableStream<Uint8Array>): AsyncGenerator<Uint8Array> {
  const reader = bytes.getReader({ mode: "byob" });
  try {
    for (;;) {
      const { done, value } = await reader.read(new Uint8Array(CHUNK_BYTES));
      if (done) return;
      yield value;
    }
  } finally {
    await reader.cancel();
  }
}

/**
 * The entries of a tar.gz, from a byte stream such as a response's body. Each entry's body must be
 * read or cancelled. Leaving the loop early ends the download.
 */
export function tarEntries(tarball: ReadableStream<Uint8Array>): AsyncIterable<ParsedTarEntry> {
  // Node's zlib waits for its reader, so even a highly compressed archive unpacks a chunk at a time.
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  // A failure destroys `gunzip`, and so reaches whoever is reading the entries.
  pipeline(Readable.from(largeChunks(tarball), { objectMode: false }), gunzip, () => {});
  const chunks: AsyncIterator<Uint8Array> = gunzip[Symbol.asyncIterator]();
  const unpacked = new ReadableStream<Uint8Array>({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void gunzip.destroy(),
  });
  return unpacked.pipeThrough(createTarDecoder({ strict: true }));
}
