import { posix } from "node:path";

import { now } from "../../clock.ts";
import { readBlob, readTree, type TreeEntry } from "../git/objects.ts";
import { unlessMissing } from "../git/run.ts";
import { found, Refusal, refuseUnless } from "../refusal.ts";
import { nodeId } from "../shapes/accounts.ts";
import { encodePath } from "../shapes/commits.ts";
import { repoUrls } from "../shapes/repositories.ts";
import { issueToken, MINUTE, newSecret } from "../tokens.ts";
import { needing, type Answer, type RepoCall } from "./call.ts";
import { findCommit, isObjectId } from "./commits.ts";

const MEGABYTE = 1024 * 1024;
const LIMITS = {
  inlineBytes: MEGABYTE,
  blobBytes: 100 * MEGABYTE,
  directory: 1000,
  treeEntries: 100_000,
  treeBytes: 7 * MEGABYTE,
};
const SYMLINK = "120000";
const TYPES: Record<string, string> = {
  "040000": "dir",
  [SYMLINK]: "symlink",
  "160000": "submodule",
};

function raw(bytes: Buffer): Response {
  return new Response(bytes, { headers: { "content-type": "application/vnd.github.raw" } });
}

/** GitHub breaks its base64 every 60 characters. */
function wrappedBase64(bytes: Buffer): string {
  return bytes.toString("base64").replaceAll(/.{1,60}/g, "$&\n");
}

function checkSize(bytes: number): void {
  if (bytes <= LIMITS.blobBytes) return;
  throw new Refusal(403, "This API returns blobs up to 100 MB in size.", [
    { resource: "Blob", field: "data", code: "too_large" },
  ]);
}

function entryShape({ hub, repo }: RepoCall, commit: string, entry: TreeEntry): object {
  const { api, web } = repoUrls(hub, repo);
  const path = encodePath(entry.path);
  const links = {
    self: `${api}/contents/${path}?ref=${commit}`,
    git: `${api}/git/${entry.type}s/${entry.sha}`,
    html: `${web}/${entry.type}/${commit}/${path}`,
  };
  return {
    type: TYPES[entry.mode] ?? "file",
    name: entry.path.split("/").at(-1),
    path: entry.path,
    sha: entry.sha,
    size: entry.size ?? 0,
    url: links.self,
    git_url: links.git,
    html_url: links.html,
    download_url: entry.type === "blob" ? `${web}/raw/${commit}/${path}` : null,
    _links: links,
  };
}

async function getFile(
  call: RepoCall,
  commit: string,
  tree: Map<string, TreeEntry>,
  named: TreeEntry,
): Promise<Answer> {
  const git = call.hub.git(call.repo);
  let entry = named;
  if (named.mode === SYMLINK) {
    const target = await readBlob(git, named.sha);
    const linked = target.toString().startsWith("/")
      ? undefined
      : tree.get(posix.join(posix.dirname(named.path), target.toString()));
    if (linked?.type !== "blob" || linked.mode === SYMLINK) {
      return call.accept.includes("raw")
        ? raw(target)
        : { json: { ...entryShape(call, commit, named), target: target.toString() } };
    }
    entry = linked;
  }
  const { size = 0 } = entry;
  checkSize(size);
  if (call.accept.includes("raw")) return raw(await readBlob(git, entry.sha));
  const content =
    size > LIMITS.inlineBytes
      ? { encoding: "none", content: "" }
      : { encoding: "base64", content: wrappedBase64(await readBlob(git, entry.sha)) };
  return { json: { ...entryShape(call, commit, entry), ...content } };
}

async function getContents(call: RepoCall): Promise<Answer> {
  const { hub, repo, params, query } = call;
  const commit = found(
    await findCommit(call, query.ref),
    `No commit found for the ref ${query.ref}`,
  );
  const tree = await readTree(hub.git(repo), commit.sha);
  const path = (params.path ?? "").replace(/\/$/, "");
  const entry =
    path === "" ? { path, mode: "040000", type: "tree", sha: commit.tree } : found(tree.get(path));
  if (entry.type === "blob") return getFile(call, commit.sha, tree, entry);
  if (entry.type === "commit")
    return { json: { ...entryShape(call, commit.sha, entry), submodule_git_url: hub.url } };
  const children = [...tree.values()].filter(
    (child) => posix.dirname(child.path) === (path || "."),
  );
  const entries = children
    .slice(0, LIMITS.directory)
    .map((child) => entryShape(call, commit.sha, child));
  return {
    json: call.accept.includes("object")
      ? { ...entryShape(call, commit.sha, entry), entries }
      : entries,
  };
}

/** Takes a tree, a commit, a branch, or one of those and a folder as `REF:PATH`. */
async function findTree(call: RepoCall): Promise<{ sha: string; tree: Map<string, TreeEntry> }> {
  const git = call.hub.git(call.repo);
  const [ref = "", folder] = (call.params.ref ?? "").split(":");
  const root = (await findCommit(call, ref))?.sha ?? ref;
  const tree = found(isObjectId(root) ? await unlessMissing(readTree(git, root)) : undefined);
  if (!folder) return { sha: root, tree };
  const { sha } = found(tree.get(folder));
  return { sha, tree: found(await unlessMissing(readTree(git, sha))) };
}

async function getTree(call: RepoCall): Promise<Answer> {
  const { sha, tree } = await findTree(call);
  const { api } = repoUrls(call.hub, call.repo);
  // Any value of `recursive` turns it on, even "false".
  const all = [...tree.values()].filter(
    ({ path }) => call.query.recursive !== undefined || !path.includes("/"),
  );
  const entries = [];
  let bytes = 0;
  for (const entry of all.slice(0, LIMITS.treeEntries)) {
    bytes += JSON.stringify(entry).length;
    if (bytes > LIMITS.treeBytes) break;
    entries.push({ ...entry, url: `${api}/git/${entry.type}s/${entry.sha}` });
  }
  return {
    json: {
      sha,
      url: `${api}/git/trees/${sha}`,
      tree: entries,
      truncated: entries.length < all.length,
    },
  };
}

async function getBlob({ hub, repo, params, accept }: RepoCall): Promise<Answer> {
  const { sha = "" } = params;
  refuseUnless(
    /^[\da-f]{40}$/.test(sha),
    "The sha parameter must be exactly 40 characters and contain only [0-9a-f].",
  );
  const bytes = found(await unlessMissing(readBlob(hub.git(repo), sha)));
  checkSize(bytes.length);
  if (accept.includes("raw")) return raw(bytes);
  const url = `${repoUrls(hub, repo).api}/git/blobs/${sha}`;
  return {
    json: {
      sha,
      node_id: nodeId("B", sha),
      size: bytes.length,
      url,
      encoding: "base64",
      content: wrappedBase64(bytes),
    },
  };
}

async function redirectToTarball(call: RepoCall): Promise<Answer> {
  const { hub, repo, params } = call;
  const { sha } = found(await findCommit(call, params.ref));
  const token = issueToken(hub, {
    kind: "download",
    value: newSecret(),
    expiresAt: now() + 5 * MINUTE,
    repositoryId: repo.id,
    sha,
  });
  return new Response(null, {
    status: 302,
    headers: { location: `${hub.url}/_codeload/${token}` },
  });
}

export const CONTENT_ROUTES = needing("contents", {
  "GET /contents": getContents,
  "GET /contents/": getContents,
  "GET /contents/:path{.+}": getContents,
  "GET /git/trees/:ref{.+}": getTree,
  "GET /git/blobs/:sha": getBlob,
  "GET /tarball": redirectToTarball,
  "GET /tarball/:ref{.+}": redirectToTarball,
});
