import { posix } from "node:path";

import { isBinary, readFileStream } from "../../platform/code/file-content.ts";
import { sharePasses } from "../../platform/code/shared-passes.ts";
import { type CodeSource, type FileContent, MAX_FILE_BYTES } from "../../platform/code/source.ts";
import type { Git } from "./git.ts";

interface Blob {
  path: string;
  id: string;
  isLink: boolean;
  /** Listed only for a search: in a partial clone, a size costs a download. */
  size: number;
}

const LINK_MODE = "120000";
const BATCH_BYTES = 8_000_000;
const SEARCH_BYTES = 256_000_000;

async function listBlobs(git: Git, tree: string, flags: string[] = []): Promise<Blob[]> {
  const rows = await git.fields(["ls-tree", "-r", "-z", ...flags, tree]);
  return rows.flatMap((row) => {
    const tab = row.indexOf("\t");
    const [mode, type, id = "", size = 0] = row.slice(0, tab).split(/ +/);
    if (type !== "blob") return [];
    return { path: row.slice(tab + 1), id, isLink: mode === LINK_MODE, size: Number(size) };
  });
}

function* batchesOf(blobs: readonly Blob[]): Generator<Blob[]> {
  let batch: Blob[] = [];
  let bytes = 0;
  for (const blob of blobs) {
    batch.push(blob);
    bytes += blob.size;
    if (bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

/** One git process serves many files: for each it prints a header line, the bytes and a line end. */
async function* contentsOf(git: Git, blobs: readonly Blob[]): AsyncGenerator<[Blob, Uint8Array]> {
  for (const batch of batchesOf(blobs)) {
    const output = await git.bytes(["cat-file", "--batch"], batch.map(({ id }) => id).join("\n"));
    let offset = 0;
    for (const blob of batch) {
      const start = output.indexOf("\n", offset) + 1;
      offset = start + blob.size + 1;
      yield [blob, output.subarray(start, start + blob.size)];
    }
  }
}

/** A commit or a tree of a local repository. It reads git's objects, never the file system. */
export function treeCode(git: Git, tree: string): CodeSource {
  let byPath: Promise<Map<string, Blob>> | undefined;
  let withSizes: Promise<Blob[]> | undefined;

  function blobs(): Promise<Map<string, Blob>> {
    byPath ??= listBlobs(git, tree).then((all) => new Map(all.map((blob) => [blob.path, blob])));
    return byPath;
  }

  function read({ id }: Blob): Promise<FileContent> {
    return readFileStream(git.stream(["cat-file", "blob", id]));
  }

  return {
    async readFile(path) {
      const blob = (await blobs()).get(path);
      if (!blob) return { kind: "missing" };
      const content = await read(blob);
      if (!blob.isLink || content.kind !== "text") return content;
      // As on GitHub, a link is followed only to a file of the same tree.
      const target = (await blobs()).get(posix.join(posix.dirname(path), content.text));
      return target ? read(target) : content;
    },
    listFiles: async () => ({ paths: [...(await blobs()).keys()], truncated: false }),
    ...sharePasses(async (visitor) => {
      withSizes ??= listBlobs(git, tree, ["--long"]);
      const wanted = (await withSizes).filter(
        ({ path, size, isLink }) => !isLink && size <= MAX_FILE_BYTES && visitor.wants(path),
      );
      let passed = 0;
      for await (const [{ path, size }, bytes] of contentsOf(git, wanted)) {
        passed += size;
        if (visitor.isFull() || passed > SEARCH_BYTES) break;
        if (!isBinary(bytes)) visitor.add(path, bytes);
      }
      return { isCut: passed > SEARCH_BYTES };
    }),
  };
}
