import pLimit from "p-limit";

import {
  type BaseTree,
  LINK_MODE,
  type TreeFile,
  type TreeListing,
} from "../platform/code/base-tree.ts";
import { readFileStream } from "../platform/code/file-content.ts";
import { encodePath, folderOf } from "../platform/code/paths.ts";
import type { FileContent } from "../platform/code/source.ts";
import type { RepositoryClient } from "./app.ts";
import { bodyOf, fetchFile } from "./code-source.ts";

/** Keeps what was read of a git object. An object never changes, so a later commit can reuse it. */
export type ObjectCache = <Value>(id: string, read: () => Promise<Value>) => Promise<Value>;

interface Entry {
  path: string;
  mode: string;
  type: string;
  sha: string;
}

/** A Worker has six connections. */
const CONCURRENT_REQUESTS = 6;
const MAX_LISTINGS = 500;
/** Past the cut of a listing only these are kept, so that memory does not grow with the tree. */
const DOCUMENT = /(?:^|\/)\.?[^./]+$|\.(?:md[cx]?|markdown|txt|rst|adoc|toml|ya?ml)$/i;

function filesAmong(entries: readonly Entry[]): TreeFile[] {
  return entries
    .filter(({ type }) => type === "blob")
    .map(({ path, sha, mode }) => ({ path, id: sha, isLink: mode === LINK_MODE }));
}

function isWithin(path: string, folder: string): boolean {
  return `${path}/`.startsWith(`${folder}/`);
}

/**
 * The folders that a cut listing holds in full: in git's depth-first order, all but those around
 * its last entry. GitHub does not promise that order, so without it none counts.
 */
function finishedFolders(entries: readonly Entry[]): Set<string> {
  const isDepthFirst = entries.every(({ path }, index) => {
    const parent = folderOf(path);
    return parent === "" || isWithin(entries[index - 1]?.path ?? "", parent);
  });
  const last = entries.at(-1)?.path ?? "";
  const finished = entries.filter(({ type, path }) => type === "tree" && !isWithin(last, path));
  return new Set(isDepthFirst ? finished.map(({ path }) => path) : []);
}

function joined(listings: readonly TreeListing[]): TreeListing {
  const files = listings.flatMap((listing) => listing.files);
  return {
    files: [...new Map(files.map((file) => [file.path, file])).values()],
    unlisted: listings.flatMap(({ unlisted }) => unlisted),
  };
}

function under(folder: string, { files, unlisted }: TreeListing): TreeListing {
  const inFolder = (path: string): string => [folder, path].filter(Boolean).join("/");
  return {
    files: files.map((file) => ({ ...file, path: inFolder(file.path) })),
    unlisted: unlisted.map(inFolder),
  };
}

/** The repository at `commit`. It takes one listing, unless GitHub cuts that at 7 MB or 100,000 entries. */
export function githubTree(
  client: RepositoryClient,
  commit: string,
  cached: ObjectCache = (_id, read) => read(),
): BaseTree {
  const { api, owner, repo } = client;
  const limit = pLimit(CONCURRENT_REQUESTS);
  let listings = 0;

  async function fetchTree(id: string, isRecursive: boolean): Promise<[Entry[], boolean]> {
    const { data } = await limit(() =>
      api.request("GET /repos/{owner}/{repo}/git/trees/{tree_sha}", {
        owner,
        repo,
        tree_sha: id,
        ...(isRecursive && { recursive: "1" }),
      }),
    );
    return [data.tree, data.truncated];
  }

  async function listDocuments(id: string): Promise<TreeListing> {
    const { files, unlisted } = await listAll(id);
    return { files: files.filter(({ path, isLink }) => isLink || DOCUMENT.test(path)), unlisted };
  }

  /** What a cut listing lacks of one folder. `finished` names folders from the listing's root. */
  async function listRest(
    id: string,
    folder: string,
    cut: { finished: Set<string>; last: string },
  ): Promise<TreeListing> {
    const [entries, isCut] = await fetchTree(id, false);
    const parts = entries.map(async ({ path: name, type, sha }): Promise<TreeListing[]> => {
      const path = folder ? `${folder}/${name}` : name;
      if (type !== "tree" || cut.finished.has(path)) return [];
      if (isWithin(cut.last, path)) return [under(name, await listRest(sha, path, cut))];
      if ((listings += 1) > MAX_LISTINGS) return [{ files: [], unlisted: [name] }];
      return [under(name, await cached(sha, () => listDocuments(sha)))];
    });
    const own = { files: filesAmong(entries), unlisted: isCut ? [""] : [] };
    return joined([own, ...(await Promise.all(parts)).flat()]);
  }

  async function listAll(id: string): Promise<TreeListing> {
    const [entries, isCut] = await fetchTree(id, true);
    const listed = { files: filesAmong(entries), unlisted: [] };
    if (!isCut) return listed;
    const cut = { finished: finishedFolders(entries), last: entries.at(-1)?.path ?? "" };
    return joined([listed, await listRest(id, "", cut)]);
  }

  async function fetchContent({ path, id, isLink }: TreeFile): Promise<FileContent> {
    const encodedPath = encodePath(path);
    // Asked for by its path, a link is answered with the file that it leads to.
    if (!isLink && encodedPath !== null) return fetchFile(client, commit, encodedPath);
    const response = await api.request("GET /repos/{owner}/{repo}/git/blobs/{file_sha}", {
      owner,
      repo,
      file_sha: id,
      headers: { accept: "application/vnd.github.raw+json" },
      request: { parseSuccessResponseBody: false },
    });
    return readFileStream(bodyOf(response));
  }

  return {
    commit,
    list: () => listAll(commit),
    read: (file) => cached(file.id, () => limit(() => fetchContent(file))),
  };
}
