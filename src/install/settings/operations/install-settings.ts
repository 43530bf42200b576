import { isDeepStrictEqual } from "node:util";

import * as api from "../../../contract/api/settings.ts";
import { Settings, type SettingsChanges } from "../../../contract/settings.ts";
import { commit } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import type { Variables } from "../../../platform/variables.ts";
import type { Change } from "../../access/audit.ts";
import { operation } from "../../operations/operation.ts";
import { DEFAULT_SETTINGS } from "../defaults.ts";
import { followGateChange } from "../gate-change.ts";
import { changeSettings, enforcesAnyGate, loadSettings } from "../store.ts";
import { requireUnchanged } from "./edited-from.ts";
import { guardGate, guardTurningOff } from "./gate-guard.ts";

type Sections = Record<string, Record<string, unknown>>;

function defaultsOf(variables: Variables): Sections {
  const learningAttribution = variables.REVIEW_LEARNING_ATTRIBUTION;
  const repository_defaults = { ...DEFAULT_SETTINGS.repository_defaults, learningAttribution };
  return { ...DEFAULT_SETTINGS, repository_defaults };
}

/** The settings as they would be, and each key whose value would differ. */
function preview(
  current: Settings,
  changes: SettingsChanges,
  defaults: Sections,
): { settings: Settings; differences: Change[] } {
  const sections: Sections = structuredClone(current);
  const differences: Change[] = [];
  for (const [name, values] of Object.entries(changes)) {
    const section = new Map(Object.entries(sections[name] ?? {}));
    const fallback = new Map(Object.entries(defaults[name] ?? {}));
    for (const [key, value] of Object.entries<unknown>(values ?? {})) {
      const [before, after] = [section.get(key), value ?? fallback.get(key)];
      if (isDeepStrictEqual(before, after)) continue;
      differences.push({ action: "setting.change", subject: `${name}.${key}`, before, after });
      if (after === undefined) section.delete(key);
      else section.set(key, after);
    }
    sections[name] = Object.fromEntries(section);
  }
  return { settings: Settings.parse(sections), differences };
}

/** A lease that ended before its holder aborts would let two consumers work on one run. */
function requireOrderedDeadlines(jobs: Settings["jobs"]): void {
  const { call_cutoff_seconds: cutoff, abort_seconds: abort, lease_seconds: lease } = jobs;
  if (cutoff < abort && abort < lease) return;
  throw new Fault(
    "invalid",
    `jobs.call_cutoff_seconds (${cutoff}) must be less than jobs.abort_seconds (${abort}), ` +
      `and that less than jobs.lease_seconds (${lease}).`,
  );
}

export const getSettings = operation(
  api.getSettings,
  { scope: "read" },
  (_input, { settings }) => settings,
);

export const updateSettings = operation(
  api.updateSettings,
  { scope: "admin" },
  async ({ editedFrom, ...changes }, { install, db, actor, audit, settings: current }) => {
    guardGate(actor, changes.repository_defaults);
    const { settings, differences } = preview(current, changes, defaultsOf(install.variables));
    const turnsOff = changes.repository_defaults?.mode === "off";
    if (turnsOff && (await enforcesAnyGate(db, current))) guardTurningOff(actor);
    requireUnchanged(differences, editedFrom);
    if (changes.jobs) requireOrderedDeadlines(settings.jobs);
    await commit(db, [...changeSettings(db, changes), ...differences.map(audit)]);
    await followGateChange(install, differences);
    return loadSettings(db, install.variables);
  },
);
