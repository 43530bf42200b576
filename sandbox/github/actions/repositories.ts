import { emitRepoEvent } from "../events.ts";
import { writeCommit } from "../git/write.ts";
import {
  findBranch,
  findRepo,
  fullName,
  getAccount,
  getBranch,
  getRepo,
  type Hub,
} from "../hub.ts";
import type { Repository } from "../records.ts";
import { refuseUnless } from "../refusal.ts";
import { userShape } from "../shapes/accounts.ts";
import { signatureOf } from "../shapes/commits.ts";
import { advisoryShape } from "../shapes/repositories.ts";
import { nextId, timestamp } from "../store.ts";
import { moveBranch } from "./branches.ts";
import type { Input, Result } from "./inputs.ts";
import { changeSelection, ensureInstallation, ensureOwner } from "./installations.ts";

/** Nobody can see it until `publishRepo`, so a failed first commit leaves nothing behind. */
export function draftRepo(
  hub: Hub,
  input: { repo: string; private?: boolean | undefined; at?: string | number | undefined },
): Repository {
  const [owner = "", name = ""] = input.repo.split("/");
  return {
    id: nextId(hub.state),
    owner: ensureOwner(hub, owner),
    name,
    private: input.private ?? false,
    archived: false,
    installed: false,
    formerNames: [],
    roles: [],
    branches: [],
    pulls: [],
    checkRuns: [],
    advisories: [],
    createdAt: timestamp(input.at),
  };
}

export function publishRepo(hub: Hub, repo: Repository, mainSha: string): void {
  repo.branches = [{ name: "main", sha: mainSha }];
  hub.state.repositories.push(repo);
  changeSelection(hub, repo, true);
}

export async function commitToBranch(
  hub: Hub,
  input: Input<"commitToBranch">,
): Promise<Result<"commitToBranch">> {
  const repo = getRepo(hub, input.repo);
  const { files, renames, branch, message = `Update ${branch}` } = input;
  const parent = findBranch(repo, branch) ?? getBranch(repo, input.from);
  const author = signatureOf(getAccount(hub, input.user), input.at);
  const sha = changesFiles(input)
    ? await writeCommit(hub.git(repo), { parents: [parent], author, message, files, renames })
    : parent;
  if (sha !== findBranch(repo, branch))
    await moveBranch(hub, repo, { ...input, name: branch, sha });
  return { sha };
}

export function changesFiles({ files, renames }: { files: object; renames: object }): boolean {
  return Object.keys(files).length + Object.keys(renames).length > 0;
}

export async function createRepo(
  hub: Hub,
  input: Input<"createRepo">,
): Promise<Result<"createRepo">> {
  const known = findRepo(hub, input.repo);
  if (known) {
    setVisibility(hub, { ...input, private: input.private ?? known.private });
    return {
      id: known.id,
      ...(await commitToBranch(hub, { ...input, branch: "main", from: "main" })),
    };
  }
  const repo = draftRepo(hub, input);
  const { files, renames, message = `Start ${repo.name}` } = input;
  const author = signatureOf(getAccount(hub, input.user), input.at);
  const sha = await writeCommit(hub.git(repo), { parents: [], author, message, files, renames });
  publishRepo(hub, repo, sha);
  return { id: repo.id, sha };
}

export function renameRepo(hub: Hub, input: Input<"renameRepo">): void {
  const repo = getRepo(hub, input.repo);
  refuseUnless((findRepo(hub, input.to) ?? repo) === repo, `${input.to} exists already.`);
  const [newOwner = "", name = ""] = input.to.split("/");
  const owner = ensureOwner(hub, newOwner);
  const before = { owner: repo.owner, name: repo.name };
  if (repo.installed) ensureInstallation(hub, owner);
  repo.formerNames.push(fullName(repo));
  Object.assign(repo, { owner, name });
  if (owner !== before.owner) {
    const changes = { owner: { from: { user: userShape(hub, before.owner) } } };
    emitRepoEvent({ hub, repo }, "repository", input.user, { action: "transferred", changes });
  }
  if (name !== before.name) {
    const changes = { repository: { name: { from: before.name } } };
    emitRepoEvent({ hub, repo }, "repository", input.user, { action: "renamed", changes });
  }
}

export function deleteRepo(hub: Hub, input: Input<"deleteRepo">): void {
  const repo = getRepo(hub, input.repo);
  emitRepoEvent({ hub, repo }, "repository", input.user, { action: "deleted" });
  hub.state.repositories = hub.state.repositories.filter((other) => other !== repo);
}

export function archiveRepo(hub: Hub, input: Input<"archiveRepo">): void {
  const repo = getRepo(hub, input.repo);
  repo.archived = true;
  emitRepoEvent({ hub, repo }, "repository", input.user, { action: "archived" });
}

export function setVisibility(hub: Hub, input: Input<"setVisibility">): void {
  const repo = getRepo(hub, input.repo);
  if (repo.private === input.private) return;
  repo.private = input.private;
  emitRepoEvent({ hub, repo }, "repository", input.user, {
    action: repo.private ? "privatized" : "publicized",
  });
}

export function setPermission(hub: Hub, { user, role, ...input }: Input<"setPermission">): void {
  const repo = getRepo(hub, input.repo);
  repo.roles = [...repo.roles.filter((granted) => granted.user !== user), { user, role }];
}

export function publishAdvisory(
  hub: Hub,
  input: Input<"publishAdvisory">,
): Result<"publishAdvisory"> {
  const repo = getRepo(hub, input.repo);
  const { summary, description, severity } = input;
  // The ids' alphabet has no 0 or 1.
  const digits = nextId(hub.state)
    .toString(8)
    .padStart(8, "0")
    .replaceAll(/\d/g, (digit) => String(Number(digit) + 2));
  const ghsaId = `GHSA-xxxx-${digits.slice(0, 4)}-${digits.slice(4)}`;
  const advisory = { ghsaId, summary, description, severity, publishedAt: timestamp(input.at) };
  repo.advisories.push(advisory);
  emitRepoEvent({ hub, repo }, "repository_advisory", input.user, {
    action: "published",
    repository_advisory: advisoryShape(hub, repo, advisory),
  });
  return { ghsaId };
}
