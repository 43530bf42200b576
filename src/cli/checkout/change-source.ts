import {
  type ChangeSource,
  firstBytes,
  type Found,
  type Place,
} from "../../platform/code/change-source.ts";
import { decodeText, isBinary } from "../../platform/code/file-content.ts";
import { folderOf } from "../../platform/code/paths.ts";
import { MAX_FILE_BYTES } from "../../platform/code/source.ts";
import type { Git } from "./git.ts";

interface Row {
  path: string;
  mode: string;
  type: string;
  id: string;
}

interface Listing {
  byPath: Map<string, Row>;
  byFolder: Map<string, Row[]>;
}

async function listTree(git: Git, commit: string): Promise<Listing> {
  const rows = (await git.fields(["ls-tree", "-r", "-z", commit])).map((row): Row => {
    const tab = row.indexOf("\t");
    const [mode = "", type = "", id = ""] = row.slice(0, tab).split(" ");
    return { path: row.slice(tab + 1), mode, type, id };
  });
  return {
    byPath: new Map(rows.map((row) => [row.path, row])),
    byFolder: Map.groupBy(rows, ({ path }) => folderOf(path)),
  };
}

/** `head` may be a tree that is in no commit. */
export function checkoutChange(
  git: Git,
  { base, fork, head }: { base: string; fork: string; head: string },
): ChangeSource {
  const listings = new Map<string, Listing>();

  function readBlob(id: string, maxBytes: number): Promise<Uint8Array> {
    return firstBytes(git.stream(["cat-file", "blob", id]), maxBytes);
  }

  async function find({ commit, path }: Place): Promise<Found> {
    const listing = listings.get(commit) ?? (await listTree(git, commit));
    listings.set(commit, listing);
    const file = listing.byPath.get(path);
    if (file?.type === "blob") {
      const bytes = await readBlob(file.id, MAX_FILE_BYTES);
      return isBinary(bytes) ? null : { text: decodeText(bytes) };
    }
    const entries = listing.byFolder.get(path)?.map(({ path: child, mode, id }) => ({
      name: child.slice(child.lastIndexOf("/") + 1),
      mode,
      id,
    }));
    return entries ? { entries } : null;
  }

  return {
    base,
    head,
    forkPoint: () => Promise.resolve(fork),
    async *inspect(places) {
      for (const place of places) yield [place, await find(place)];
    },
    readBlob,
    async readOpenings(blobs, maxBytes) {
      const openings = new Map<string, Uint8Array>();
      for (const { path, id } of blobs) openings.set(path, await readBlob(id, maxBytes));
      return openings;
    },
  };
}
