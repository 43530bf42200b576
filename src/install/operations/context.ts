import type { Endpoint } from "../../contract/endpoint.ts";
import type { Settings } from "../../contract/settings.ts";
import type { Statement } from "../../platform/database.ts";
import { Fault } from "../../platform/fault.ts";
import type { Actor } from "../access/actor.ts";
import { type Change, recordChange } from "../access/audit.ts";
import { openVisibility } from "../access/visibility.ts";
import type { Install } from "../install.ts";
import { type Repository, repositoryById, repositoryByName } from "../repositories/store.ts";
import { loadSettings } from "../settings/store.ts";

/** What a handler works with. Repositories come from here, never from their store. */
export interface Context {
  install: Install;
  /** `install.db` */
  db: Install["db"];
  settings: Settings;
  actor: Actor;
  /** Not found, unless the actor may see it. */
  repository: (name: string) => Promise<Repository>;
  /**
   * For a record that was looked up by its own id. `missing` is the message for an id that does
   * not exist, so that the answer does not tell the two apart.
   */
  repositoryById: (id: number, missing: string) => Promise<Repository>;
  /** All that the actor may see, removed ones included; or, given a `repo` filter, that one. */
  visibleRepositories: (only?: string) => Promise<Repository[]>;
  /** Commit it in the batch that makes the change. */
  audit: (change: Change) => Statement;
}

export async function openContext(
  install: Install,
  actor: Actor,
  method: Endpoint["method"],
): Promise<Context> {
  const { db } = install;
  const settings = await loadSettings(db, install.variables);
  const visibility = openVisibility(install, settings.access, actor);
  await visibility.requireTrustedSomewhere();

  async function admit(found: Repository | undefined, missing: string): Promise<Repository> {
    if (found && (await visibility.allows(found, method === "GET" ? "read" : "write")))
      return found;
    throw new Fault("not_found", missing);
  }

  const byName = new Map<string, Repository>();
  async function repository(name: string): Promise<Repository> {
    const missing = `No repository ${name} is installed that you have access to.`;
    const found = byName.get(name) ?? (await admit(await repositoryByName(db, name), missing));
    byName.set(name, found);
    return found;
  }

  return {
    install,
    db,
    settings,
    actor,
    repository,
    repositoryById: async (id, missing) => admit(await repositoryById(db, id), missing),
    visibleRepositories: async (only) =>
      only === undefined ? visibility.list() : [await repository(only)],
    audit: (change) => recordChange(db, actor, change),
  };
}
