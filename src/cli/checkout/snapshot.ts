import { cpSync, existsSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import type { Git } from "./git.ts";

export interface Snapshot {
  /** Sees the snapshot's objects as well as the repository's. */
  git: Git;
  tree: string;
  /** Untracked files whose names suggest credentials. */
  withheld: string[];
}

const CREDENTIALS =
  /(?:^|\/)(?:\.env(?:rc|\.(?!example$|sample$|template$)[^/]*)?|\.dev\.vars[^/]*|\.netrc|\.npmrc|id_(?:rsa|ecdsa|ed25519)|[^/]*\.(?:env|pem|key|p12|pfx))$/i;

function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), "winnow-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * The working files, or what is `staged`, as a git tree, built in an index and an object store of its own, so that the
 * repository is left as it was. A review reads only this tree: it holds no ignored file, a symbolic
 * link in it is a name and leads nowhere, and an edit made meanwhile does not move its lines.
 */
export async function snapshotWorkingTree(
  checkout: Git,
  { staged = false } = {},
): Promise<Snapshot> {
  const pathOf = (name: string): Promise<string> =>
    checkout.line(["rev-parse", "--path-format=absolute", "--git-path", name]);
  const [index, objects] = await Promise.all([pathOf("index"), pathOf("objects")]);
  const scratch = scratchFolder();
  mkdirSync(join(scratch, "objects"));
  // git tells by the index's own time which of its entries it can trust without reading the file.
  if (existsSync(index)) cpSync(index, join(scratch, "index"), { preserveTimestamps: true });
  const git = checkout.with({
    GIT_INDEX_FILE: join(scratch, "index"),
    GIT_OBJECT_DIRECTORY: join(scratch, "objects"),
    // Quoted, because a colon would otherwise end the path.
    GIT_ALTERNATE_OBJECT_DIRECTORIES: JSON.stringify(objects),
  });
  const config = ["-c", "core.splitIndex=false", "-c", "core.safecrlf=false"];
  if (staged) return { git, tree: await git.line([...config, "write-tree"]), withheld: [] };

  await git.bytes([...config, "add", "--update"]);
  const untracked = await git.fields(["ls-files", "--others", "--exclude-standard", "-z"]);
  // A name that ends in a slash is another repository.
  const files = untracked.filter((path) => !path.endsWith("/"));
  const { withheld = [], added = [] } = Object.groupBy(files, (path) =>
    CREDENTIALS.test(path) ? "withheld" : "added",
  );
  await git.bytes([...config, "update-index", "--add", "-z", "--stdin"], added.join("\0"));
  return { git, tree: await git.line([...config, "write-tree"]), withheld };
}
