import { Fault } from "../../platform/fault.ts";
import type { Git } from "./git.ts";

export interface Ref {
  name: string;
  sha: string;
}

/** A fork's `upstream` is where its pull requests go. */
const REMOTES = ["upstream", "origin"];
const TRUNKS = ["main", "master", "trunk", "develop"];
const FETCH_ADVICE =
  "Fetch it with its history (in GitHub Actions, give actions/checkout `fetch-depth: 0`), or name another base with --base REF.";

export function commitOf(git: Git, name: string): Promise<string | undefined> {
  const args = ["rev-parse", "--verify", "--quiet", "--end-of-options", `${name}^{commit}`];
  return git.lineIfAny(args);
}

export async function isShallow(git: Git): Promise<boolean> {
  return (await git.line(["rev-parse", "--is-shallow-repository"])) === "true";
}

export async function resolveRef(git: Git, name: string): Promise<Ref> {
  const sha = await commitOf(git, name);
  if (sha) return { name, sha };
  const missing = `This repository has no branch, tag or commit named "${name}".`;
  const cause = ` This clone is shallow, so perhaps it was not fetched. ${FETCH_ADVICE}`;
  throw new Fault("not_found", missing + ((await isShallow(git)) ? cause : ""));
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
  // Any other branch than the one that CI names would give another change to review.
  const candidates = GITHUB_BASE_REF
    ? ["remotes/origin", "remotes/upstream", "heads"].map((at) => `refs/${at}/${GITHUB_BASE_REF}`)
    : [
        ...REMOTES.flatMap((remote) =>
          ["HEAD", ...TRUNKS].map((branch) => `refs/remotes/${remote}/${branch}`),
        ),
        ...TRUNKS.map((branch) => `refs/heads/${branch}`),
      ];
  const [found = "HEAD"] = candidates.flatMap((name) => targets.get(name) ?? []);
  if (GITHUB_BASE_REF && found === "HEAD") {
    const cause = `The base branch ${GITHUB_BASE_REF}, which GITHUB_BASE_REF names, was not fetched.`;
    throw new Fault("not_found", `${cause} ${FETCH_ADVICE}`);
  }
  return { ...(await resolveRef(git, found)), name: found.replace(/^refs\/\w+\//, "") };
}

/** Why a change has no files. A shallow clone of one branch has no other to compare with. */
export async function noChanges(git: Git, base: Ref, head: Ref): Promise<Fault> {
  const advice =
    base.sha === head.sha && (await isShallow(git))
      ? `This clone is shallow, so perhaps the base was not fetched. ${FETCH_ADVICE}`
      : "Name another base with --base REF.";
  return new Fault("invalid", `No changes since ${base.name}. ${advice}`);
}

/** `owner/name` for each remote, in the order in which an install should be asked about them. */
export async function remoteNames(git: Git): Promise<string[]> {
  const urls = await Promise.all(REMOTES.map((name) => git.lineIfAny(["remote", "get-url", name])));
  return urls.flatMap((url = "") => /[:/]([\w.-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url)?.[1] ?? []);
}
