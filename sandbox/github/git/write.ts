import type { FileContent } from "../actions/inputs.ts";
import { found, Refusal, refuseUnless } from "../refusal.ts";
import { commitsBetween, readCommit, readTree, type Signature, type TreeEntry } from "./objects.ts";
import { unlessMissing, type Git } from "./run.ts";

interface NewCommit {
  parents: string[];
  author: Signature;
  committer?: Signature;
  message: string;
  /** What the changes apply to. Defaults to the first parent's tree. */
  tree?: string;
  renames?: Record<string, string>;
  files?: Record<string, FileContent>;
}

function quote(path: string): string {
  return `"${path.replaceAll(/["\\]/g, "\\$&").replaceAll("\n", "\\n")}"`;
}

function data(content: string | Uint8Array): Buffer {
  const bytes = Buffer.from(content);
  return Buffer.concat([Buffer.from(`data ${bytes.length}\n`), bytes, Buffer.from("\n")]);
}

function identity({ name, email, date }: Signature): string {
  return `${name} <${email}> ${Date.parse(date) / 1000} +0000`;
}

function fileCommands(
  path: string,
  content: FileContent,
  existing: TreeEntry | undefined,
): (string | Buffer)[] {
  if (content === null) return [`D ${quote(path)}\n`];
  const put = (mode: string, object = "inline"): string => `M ${mode} ${object} ${quote(path)}\n`;
  // An edit leaves a script executable.
  const regular = put(existing?.mode === "100755" ? "100755" : "100644");
  if (typeof content === "string" || content instanceof Uint8Array) return [regular, data(content)];
  if ("base64" in content) return [regular, data(Buffer.from(content.base64, "base64"))];
  if ("symlink" in content) return [put("120000"), data(content.symlink)];
  if ("submodule" in content) return [put("160000", content.submodule)];
  const mode = content.executable ? "100755" : "100644";
  if (content.text !== undefined) return [put(mode), data(content.text)];
  refuseUnless(existing?.type === "blob", `There is no file ${path} whose mode could change.`);
  return [put(mode, existing.sha)];
}

/** One process writes a commit, however many files. Branches live in the state, so no ref is left. */
export async function writeCommit(git: Git, commit: NewCommit): Promise<string> {
  const renames = Object.entries(commit.renames ?? {});
  const start = commit.tree ?? commit.parents[0];
  const tree = start ? await readTree(git, start) : new Map<string, TreeEntry>();
  for (const [from] of renames) refuseUnless(tree.has(from), `There is no ${from} to rename.`);
  const origins = new Map(renames.map(([from, to]) => [to, from]));
  const entryAt = (path: string): TreeEntry | undefined => tree.get(origins.get(path) ?? path);
  const commands = [
    "commit refs/scratch\nmark :1\n",
    `author ${identity(commit.author)}\ncommitter ${identity(commit.committer ?? commit.author)}\n`,
    data(`${commit.message}\n`),
    ...commit.parents.map((sha, index) => `${index === 0 ? "from" : "merge"} ${sha}\n`),
    commit.tree ? `M 040000 ${commit.tree} ""\n` : "",
    ...renames.map(([from, to]) => `R ${quote(from)} ${quote(to)}\n`),
    ...Object.entries(commit.files ?? {}).flatMap(([path, content]) =>
      fileCommands(path, content, entryAt(path)),
    ),
    "\nget-mark :1\nreset refs/scratch\n\n",
  ];
  const input = Buffer.concat(commands.map((command) => Buffer.from(command)));
  return (await git.run(["fast-import", "--quiet"], input)).toString().trim();
}

/** Needs git 2.38. */
export async function mergeTrees(git: Git, ours: string, theirs: string): Promise<string> {
  const output = await unlessMissing(git.run(["merge-tree", "--write-tree", ours, theirs]));
  if (!output)
    throw new Refusal(409, "The branches do not merge: they conflict, or git is older than 2.38.");
  return output.toString().trim();
}

export async function rebase(
  git: Git,
  head: string,
  onto: string,
  committer: Signature,
): Promise<string> {
  let tip = onto;
  for (const commit of await commitsBetween(git, onto, head)) {
    if (commit.parents.length > 1) continue;
    // Giving the tip's tree the commit's own parent turns a merge into a cherry-pick.
    const { tree } = found(await readCommit(git, tip));
    const sibling = await writeCommit(git, { ...commit, tree, message: "Rebase" });
    const picked = await mergeTrees(git, sibling, commit.sha);
    tip = await writeCommit(git, { ...commit, parents: [tip], tree: picked, committer });
  }
  return tip;
}
