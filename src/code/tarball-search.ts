import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";

import { createTarDecoder, type ParsedTarEntry } from "modern-tar";

import { Fault, messageOf } from "../platform/fault.ts";
import { readFileStream } from "./file-content.ts";
import { collectMatches, type MatchCollector } from "./matches.ts";
import { type CodeSource, MAX_FILE_BYTES, type SearchQuery, type SearchResult } from "./source.ts";
import { createTextCache, type TextCache } from "./text-cache.ts";

interface SearchLimits {
  /** Unpacked bytes that one search may pass over. */
  byteBudget: number;
  /** A repository whose text fits in this is downloaded once. */
  cacheBytes: number;
}

const DEFAULT_LIMITS: SearchLimits = { byteBudget: 256_000_000, cacheBytes: 8_000_000 };
const TAR_HEADER_BYTES = 512;

function entriesOf(tarball: AsyncIterable<Uint8Array>): AsyncIterable<ParsedTarEntry> {
  // Not DecompressionStream: in workerd it has no back-pressure, and unpacks all that it is sent.
  const gunzip = createGunzip({ chunkSize: 65_536 });
  // A failure destroys `gunzip`, and so reaches whoever is reading the entries.
  pipeline(Readable.from(tarball, { objectMode: false }), gunzip, () => {});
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

interface Scan {
  /** The byte budget ran out before the archive did. */
  isCut: boolean;
  /** Every text that was passed, if they all fitted. */
  cache: TextCache | null;
}

async function scan(
  tarball: AsyncIterable<Uint8Array>,
  collector: MatchCollector,
  byteBudget: number,
  emptyCache: TextCache | null,
): Promise<Scan> {
  let cache = emptyCache;
  let passed = 0;
  for await (const { header, body } of entriesOf(tarball)) {
    passed += TAR_HEADER_BYTES + header.size;
    if (passed > byteBudget) return { isCut: true, cache };

    // Everything lies in one folder, named after the commit.
    const path = header.name.slice(header.name.indexOf("/") + 1);
    const isReadable = header.type === "file" && header.size <= MAX_FILE_BYTES;
    if (!isReadable || !(cache || collector.wants(path))) {
      await body.cancel();
      continue;
    }
    const content = await readFileStream(body);
    if (content.kind !== "text") continue;
    collector.add(path, content.text);
    if (!cache?.add(path, content.text)) cache = null;
    // While the cache holds, reading on spares the next search a download.
    if (!cache && collector.isFull()) break;
  }
  return { isCut: false, cache };
}

/** Searches a commit's tar.gz, holding one file at a time and a bounded cache. */
export function tarballSearch(
  download: () => Promise<AsyncIterable<Uint8Array>>,
  { byteBudget, cacheBytes }: SearchLimits = DEFAULT_LIMITS,
): CodeSource["search"] {
  let last: Scan | null = null;
  let queue: Promise<unknown> = Promise.resolve();

  async function search(query: SearchQuery): Promise<SearchResult> {
    const collector = collectMatches(query);
    if (last?.cache) {
      for (const [path, text] of last.cache.texts) collector.add(path, text);
      return collector.result(last.isCut);
    }
    const tarball = await download();
    try {
      // Text that overflowed the cache once would do so again.
      last = await scan(tarball, collector, byteBudget, last ? null : createTextCache(cacheBytes));
    } catch (error) {
      const message = `The repository's archive could not be read: ${messageOf(error)}`;
      throw new Fault("upstream", message, { cause: error, retryable: true });
    }
    return collector.result(last.isCut);
  }

  // One at a time, so that parallel tool calls share a download and do not multiply the memory.
  return (query) => {
    const result = queue.then(() => search(query));
    queue = result.catch(() => {});
    return result;
  };
}
