import { emitInstallationEvent, repositoryStub } from "../events.ts";
import { findAccount, findInstallation, getRepo, installedRepos, type Hub } from "../hub.ts";
import type { Installation, Repository } from "../records.ts";
import { found, refuseUnless } from "../refusal.ts";
import { nextId, timestamp } from "../store.ts";
import type { Input } from "./inputs.ts";

/** An owner that nobody has heard of becomes an organisation. */
export function ensureOwner(hub: Hub, login: string): string {
  const known = findAccount(hub, login);
  if (!known)
    hub.state.accounts.push({ id: nextId(hub.state), login, type: "Organization", role: "none" });
  return known?.login ?? login;
}

function emitInstallation(hub: Hub, installation: Installation, action: string): void {
  const repositories = installedRepos(hub, installation).map(repositoryStub);
  emitInstallationEvent(hub, installation, "installation", { action, repositories });
}

export function ensureInstallation(hub: Hub, owner: string): Installation {
  const known = findInstallation(hub, owner);
  if (known) return known;
  const installation = { id: nextId(hub.state), owner, suspendedAt: null, createdAt: timestamp() };
  hub.state.installations.push(installation);
  emitInstallation(hub, installation, "created");
  return installation;
}

export function changeSelection(hub: Hub, repo: Repository, installed: boolean): void {
  if (repo.installed === installed) return;
  // A private App can be installed only on the account that owns it.
  const { isPrivate, owner } = hub.state.app;
  if (installed && isPrivate && repo.owner !== owner) return;
  repo.installed = installed;
  const installation = findInstallation(hub, repo.owner);
  if (!installation) {
    ensureInstallation(hub, repo.owner);
    return;
  }
  emitInstallationEvent(hub, installation, "installation_repositories", {
    action: installed ? "added" : "removed",
    repository_selection: "selected",
    repositories_added: installed ? [repositoryStub(repo)] : [],
    repositories_removed: installed ? [] : [repositoryStub(repo)],
    requester: null,
  });
}

export function setInstalled(hub: Hub, input: Input<"setInstalled">): void {
  changeSelection(hub, getRepo(hub, input.repo), input.installed);
}

export function changeInstallation(hub: Hub, { owner, action }: Input<"changeInstallation">): void {
  const installation = found(findInstallation(hub, owner), `The App is not installed on ${owner}.`);
  installation.suspendedAt = action === "suspend" ? timestamp() : null;
  emitInstallation(hub, installation, action);
  if (action !== "deleted") return;
  for (const repo of installedRepos(hub, installation)) repo.installed = false;
  hub.state.installations = hub.state.installations.filter((other) => other !== installation);
}

export function setAppPermissions(hub: Hub, { permissions }: Input<"setAppPermissions">): void {
  const { app, installations } = hub.state;
  for (const [name, level] of Object.entries(permissions)) {
    if (level) app.permissions[name] = level;
    else delete app.permissions[name];
  }
  // Losing a permission needs nobody's consent, and sends no event.
  if (!Object.values(permissions).some(Boolean)) return;
  for (const installation of installations)
    emitInstallation(hub, installation, "new_permissions_accepted");
}

export function addUser(hub: Hub, { login, role }: Input<"addUser">): { id: number } {
  refuseUnless(!findAccount(hub, login), `${login} exists already.`);
  const id = nextId(hub.state);
  hub.state.accounts.push({ id, login, role, type: login.endsWith("[bot]") ? "Bot" : "User" });
  return { id };
}
