import { Fault } from "../../platform/fault.ts";
import type { Git } from "./git.ts";

export interface Ref {
  name: string;
  sha: string;
}

/** A fork's `upstream` is where its pull requests go. */
const REMOTES = ["upstream", "origin"];
const TRUNKS = ["main", "master", "trunk", "develop"];

export function commitOf(git: Git, name: string): Promise<string | undefined> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  return git.lineIfAny(args);
}

export async function resolveRef(git: Git, name: string): Promise<Ref> {
  const sha = await commitOf(git, name);
  if (sha) return { name, sha };
  throw new Fault("not_found", `This repository has no branch, tag or commit named "${name}".`);
}

/** The branch that a pull request would most likely target. Failing that, the last commit. */
export async function defaultBase(git: Git): Promise<Ref> {
  const { GITHUB_BASE_REF } = process.env;
  const format = "--format=%(refname) %(symref)";
  const listing = await git.line(["for-each-ref", format, "refs/heads", "refs/remotes"]);
  const targets = new Map(
    listing.split("\n").map((row) => {
      const [name = "", target] = row.split(" ");
      return [name, target || name];
    }),
  );
  const candidates = [
    ...(GITHUB_BASE_REF ? [`refs/remotes/origin/${GITHUB_BASE_REF}`] : []),
    ...REMOTES.flatMap((remote) =>
      ["HEAD", ...TRUNKS].map((branch) => `refs/remotes/${remote}/${branch}`),
    ),
    ...TRUNKS.map((branch) => `refs/heads/${branch}`),
  ];
  const [found = "HEAD"] = candidates.flatMap((name) => targets.get(name) ?? []);
  return { ...(await resolveRef(git, found)), name: found.replace(/^refs\/\w+\//, "") };
}

/** `owner/name` for each remote, in the order in which an install should be asked about them. */
export async function remoteNames(git: Git): Promise<string[]> {
  const urls = await Promise.all(REMOTES.map((name) => git.lineIfAny(["remote", "get-url", name])));
  return urls.flatMap((url = "") => /[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url)?.[1] ?? []);
}
