import { Fault, messageOf } from "../fault.ts";
import { isBinary } from "./file-content.ts";
import { sharePasses } from "./shared-passes.ts";
import { type CodeSource, type FileVisitor, MAX_FILE_BYTES } from "./source.ts";
import { tarEntries } from "./tar-entries.ts";

interface SearchLimits {
  /** Unpacked bytes that one search may pass over. */
  byteBudget: number;
  /** A repository whose text fits in this is downloaded once. */
  cacheBytes: number;
}

interface Pass {
  /** The byte budget ran out before the archive did. */
  isCut: boolean;
  /** Every text file that was passed, if they all fitted in the cache. */
  cached: { path: string; bytes: Uint8Array }[] | null;
}

const DEFAULT_LIMITS: SearchLimits = { byteBudget: 256_000_000, cacheBytes: 4_000_000 };
const TAR_HEADER_BYTES = 512;
const CACHE_ENTRY_BYTES = 150;

async function readInto(space: Uint8Array, body: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  let size = 0;
  for await (const chunk of body) {
    space.set(chunk, size);
    size += chunk.length;
  }
  return space.subarray(0, size);
}

/**
 * All files pass through one buffer: side by side while they fit in the cache, and then each over
 * the last. A buffer or string for each would leave garbage faster than V8 collects it.
 */
async function passOver(
  tarball: ReadableStream<Uint8Array>,
  visitor: FileVisitor,
  { byteBudget, cacheBytes }: SearchLimits,
): Promise<Pass> {
  const buffer = new Uint8Array(cacheBytes + MAX_FILE_BYTES);
  let cached: Pass["cached"] = [];
  let used = 0;
  let passed = 0;
  for await (const { header, body } of tarEntries(tarball)) {
    passed += TAR_HEADER_BYTES + header.size;
    if (passed > byteBudget) return { isCut: true, cached };

    // Everything lies in one folder, named after the commit.
    const path = header.name.slice(header.name.indexOf("/") + 1);
    const isReadable = header.type === "file" && header.size <= MAX_FILE_BYTES;
    if (!isReadable || !(cached || visitor.wants(path))) {
      await body.cancel();
      continue;
    }
    const bytes = await readInto(buffer.subarray(cached ? used : 0), body);
    if (isBinary(bytes)) continue;
    visitor.add(path, bytes);

    used += bytes.length + path.length + CACHE_ENTRY_BYTES;
    if (used > cacheBytes) cached = null;
    cached?.push({ path, bytes });
    // While the cache holds, reading on spares the next search a download.
    if (!cached && visitor.isFull()) break;
  }
  return { isCut: false, cached };
}

/** Searches a commit's tar.gz, which `download` gives as a byte stream, in bounded memory. */
export function tarballSearch(
  download: () => Promise<ReadableStream<Uint8Array>>,
  limits: SearchLimits = DEFAULT_LIMITS,
): Pick<CodeSource, "search" | "scan"> {
  let last: Pass | null = null;

  return sharePasses(async (visitor) => {
    if (last?.cached) {
      for (const { path, bytes } of last.cached) visitor.add(path, bytes);
      return { isCut: last.isCut };
    }
    const tarball = await download();
    try {
      // Text that overflowed the cache once would do so again.
      last = await passOver(tarball, visitor, last ? { ...limits, cacheBytes: 0 } : limits);
    } catch (error) {
      const message = `The repository's archive could not be read: ${messageOf(error)}`;
      throw new Fault("upstream", message, { cause: error, retryable: true });
    }
    return { isCut: last.isCut };
  });
}
