import { isDeepStrictEqual } from "node:util";

import * as api from "../../../contract/api/repositories.ts";
import { RepositorySettings } from "../../../contract/settings.ts";
import { commit } from "../../../platform/database.ts";
import type { Context } from "../../operations/context.ts";
import { operation } from "../../operations/operation.ts";
import { followGateChange } from "../../settings/gate-change.ts";
import { requireUnchanged } from "../../settings/operations/edited-from.ts";
import { guardGate, guardTurningOff } from "../../settings/operations/gate-guard.ts";
import { changeRepositorySettings, loadRepositoryOverrides } from "../../settings/store.ts";
import type { Repository } from "../store.ts";

const KEYS = RepositorySettings.keyof().options;

async function effectiveSettings(
  { db, settings }: Context,
  repository: Repository,
): Promise<api.EffectiveRepositorySettings> {
  const overrides = await loadRepositoryOverrides(db, repository.id);
  const overridden = KEYS.filter((key) => key in overrides);
  return { repo: repository.name, ...settings.repository_defaults, ...overrides, overridden };
}

export const getRepoSettings = operation(
  api.getRepoSettings,
  { scope: "read" },
  async ({ repo }, context) => effectiveSettings(context, await context.repository(repo)),
);

export const updateRepoSettings = operation(
  api.updateRepoSettings,
  { scope: "repos:write" },
  async ({ repo, editedFrom, ...changes }, context) => {
    const { db, settings, actor, audit } = context;
    guardGate(actor, changes);
    const repository = await context.repository(repo);
    const current = await effectiveSettings(context, repository);
    const mode = changes.mode === null ? settings.repository_defaults.mode : changes.mode;
    if (mode === "off" && current.mode !== "off" && current.gate === "enforce")
      guardTurningOff(actor);
    const entries = KEYS.filter((key) => changes[key] !== undefined).flatMap((key) => {
      const [before, after] = [current[key], changes[key] ?? settings.repository_defaults[key]];
      // Pinning the default's own value is a change too: the key stops following it.
      const keepsSource = current.overridden.includes(key) === (changes[key] !== null);
      if (keepsSource && isDeepStrictEqual(before, after)) return [];
      const action = "repository_setting.change";
      return [{ action, subject: key, repositoryId: repository.id, before, after }];
    });
    requireUnchanged(entries, editedFrom);
    await commit(db, [
      ...changeRepositorySettings(db, repository.id, changes),
      ...entries.map(audit),
    ]);
    await followGateChange(context.install, entries);
    return effectiveSettings(context, repository);
  },
);
