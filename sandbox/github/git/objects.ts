import { timestamp } from "../store.ts";
import { unlessMissing, type Git } from "./run.ts";

export interface Signature {
  name: string;
  email: string;
  date: string;
}

export interface Commit {
  sha: string;
  tree: string;
  parents: string[];
  author: Signature;
  committer: Signature;
  message: string;
}

export interface TreeEntry {
  path: string;
  mode: string;
  type: string;
  sha: string;
  size?: number;
}

const COMMIT_FIELDS = ["%H", "%T", "%P", "%an", "%ae", "%aI", "%cn", "%ce", "%cI", "%B"];

function parseCommit(record: string): Commit {
  const [sha = "", tree = "", parents = "", ...rest] = record.split("\n");
  function signature([name = "", email = "", date = ""]: string[]): Signature {
    return { name, email, date: timestamp(date) };
  }
  return {
    sha,
    tree,
    parents: parents.split(" ").filter(Boolean),
    author: signature(rest),
    committer: signature(rest.slice(3)),
    message: rest.slice(6).join("\n").trimEnd(),
  };
}

/** Newest first. */
export function listCommits(git: Git, selection: string[]): Promise<Commit[]> {
  const format = `--format=${COMMIT_FIELDS.join("%n")}`;
  return git.read(["log", "-z", "--topo-order", format, ...selection], (output) =>
    output.toString().split("\0").filter(Boolean).map(parseCommit),
  );
}

/** What `head` has and `base` lacks, oldest first. */
export async function commitsBetween(git: Git, base: string, head: string): Promise<Commit[]> {
  return (await listCommits(git, [`${base}..${head}`])).toReversed();
}

export async function readCommit(git: Git, sha: string): Promise<Commit | undefined> {
  return (await unlessMissing(listCommits(git, ["-1", `${sha}^{commit}`, "--"])))?.[0];
}

export function mergeBaseOf(git: Git, one: string, other: string): Promise<string | undefined> {
  return unlessMissing(git.read(["merge-base", one, other], (output) => output.toString().trim()));
}

function parseEntry(record: string): TreeEntry {
  const tab = record.indexOf("\t");
  const [mode = "", type = "", sha = "", size] = record.slice(0, tab).split(/ +/);
  return {
    path: record.slice(tab + 1),
    mode,
    type,
    sha,
    ...(type === "blob" && { size: Number(size) }),
  };
}

/** Every entry at any depth, folders included, by path. */
export function readTree(git: Git, sha: string): Promise<Map<string, TreeEntry>> {
  return git.read(["ls-tree", "-r", "-t", "-l", "-z", sha], (output) => {
    const entries = output.toString().split("\0").filter(Boolean).map(parseEntry);
    return new Map(entries.map((entry) => [entry.path, entry]));
  });
}

export function readBlob(git: Git, sha: string): Promise<Buffer> {
  return git.read(["cat-file", "blob", sha], (output) => output);
}
