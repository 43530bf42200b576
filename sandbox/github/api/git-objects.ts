import { posix } from "node:path";

import { readBlob, readTree } from "../git/objects.ts";
import type { Repository } from "../records.ts";
import { authorize } from "./access.ts";
import type { Call } from "./call.ts";
import { findCommit } from "./commits.ts";

const MAX_TEXT_BYTES = 512_000;
const BINARY_PROBE_BYTES = 8000;

export const GIT_OBJECT_SCHEMA = `
  interface GitObject { oid: GitObjectID! }
  type Blob implements GitObject { oid: GitObjectID!, text: String }
  type Tree implements GitObject { oid: GitObjectID!, entries: [TreeEntry!] }
  type TreeEntry { name: String!, mode: Int!, oid: GitObjectID! }
  extend type Repository { object(expression: String): GitObject }
`;

/** GraphQL's `Repository.object`, for an expression of the form `REF:PATH`. */
export async function gitObjectNode(
  call: Call,
  repo: Repository,
  expression: string,
): Promise<object | null> {
  authorize(call, repo, "contents", "read");
  const colon = expression.indexOf(":");
  const path = expression.slice(colon + 1);
  const commit = await findCommit({ hub: call.hub, repo }, expression.slice(0, colon));
  if (!commit) return null;
  const git = call.hub.git(repo);
  const tree = await readTree(git, commit.sha);
  const entry = path === "" ? { type: "tree", sha: commit.tree } : tree.get(path);
  if (entry?.type === "blob") {
    const bytes = await readBlob(git, entry.sha);
    const isBinary = bytes.subarray(0, BINARY_PROBE_BYTES).includes(0);
    const text = isBinary ? null : bytes.subarray(0, MAX_TEXT_BYTES).toString();
    return { __typename: "Blob", oid: entry.sha, text };
  }
  if (entry?.type !== "tree") return null;
  const entries = [...tree.values()]
    .filter((child) => posix.dirname(child.path) === (path || "."))
    .map((child) => ({
      name: posix.basename(child.path),
      mode: Number.parseInt(child.mode, 8),
      oid: child.sha,
    }));
  return { __typename: "Tree", oid: entry.sha, entries };
}
