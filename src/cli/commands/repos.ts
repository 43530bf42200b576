import type { Command } from "commander";
import { z } from "zod";

import { allPages } from "../../contract/all-pages.ts";
import {
  type EffectiveRepositorySettings,
  getRepoSettings,
  listRepos,
  updateRepoSettings,
} from "../../contract/api/repositories.ts";
import { type Changes, RepositorySettings } from "../../contract/settings.ts";
import { Fault } from "../../platform/fault.ts";
import { connect } from "../connection.ts";
import { dataCommand, parsedBy } from "../flags.ts";
import { inferRepo } from "../infer-repo.ts";
import { type OutputOptions, printData, table } from "../terminal.ts";

type Key = keyof RepositorySettings;

const HELP: Record<Key, string> = {
  mode: "post reviews at once, stage them for a person, or review nothing",
  publish: "post inline comments, or one comment",
  gate: "the check run; only an admin in the dashboard may change it",
  reviewPushes: "review each push",
  replies: "read and answer replies that are no command",
  skipLabels: "labels that skip a review, separated by commas",
  minSeverity: "the least severe finding to report",
  maxFindings: "the most findings in a review",
  effort: "how deep a review goes; auto chooses by the size of the change",
  language: "the language in which findings and summaries are written",
  agentFiles: "read AGENTS.md, CLAUDE.md and other files written for coding agents",
  learningAttribution: "name the learnings that a review weighed",
  shareMemory: "share memory with other repositories",
};
const KEYS = RepositorySettings.keyof().options;
/** As a value, it makes a setting follow the install again. */
const DEFAULT = "default";

function flagOf(key: Key): string {
  return key.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** How a setting of each type is typed. */
function syntaxOf(schema: z.ZodType): { shown: string; text: z.ZodType } {
  if (schema instanceof z.ZodEnum) return { shown: schema.options.join("|"), text: schema };
  if (schema instanceof z.ZodBoolean)
    return { shown: "on|off", text: z.stringbool({ error: "must be on or off" }) };
  if (schema instanceof z.ZodNumber)
    return { shown: "number", text: z.coerce.number().pipe(schema) };
  if (schema instanceof z.ZodString) return { shown: "name", text: schema };
  const split = (text: string): unknown => text.split(",").filter((item) => item.trim());
  return { shown: "list", text: z.string().transform(split).pipe(schema) };
}

function shown(value: RepositorySettings[Key]): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  return [value].flat().join(",");
}

function settingsTable(settings: EffectiveRepositorySettings): string {
  const origin = (key: Key): string => (settings.overridden.includes(key) ? "" : `(${DEFAULT})`);
  return table(KEYS.map((key) => [flagOf(key), shown(settings[key]), origin(key)]));
}

async function list(options: OutputOptions): Promise<void> {
  const { call } = connect();
  const repos = (await allPages((paging) => call(listRepos, paging))).flatMap((page) => page.repos);
  const rows = repos.map(({ repo, isPrivate, isRemoved }) => [
    repo,
    isPrivate ? "private" : "public",
    isRemoved ? "removed" : "",
  ]);
  printData(
    options,
    { repos },
    () => table(rows) || "The App is installed on no repository that you may see.",
  );
}

async function get(named: string | undefined, options: OutputOptions): Promise<void> {
  const { call } = connect();
  const repo = named ?? (await inferRepo(call));
  printData(options, await call(getRepoSettings, { repo }), settingsTable);
}

async function set(
  named: string | undefined,
  options: OutputOptions & Partial<Record<Key, unknown>>,
): Promise<void> {
  const given = KEYS.filter((key) => options[key] !== undefined);
  if (given.length === 0) {
    throw new Fault(
      "invalid",
      "Name a setting to change. They are listed by: winnow repos set --help",
    );
  }
  const changes: Changes<RepositorySettings> = Object.fromEntries(
    given.map((key) => [key, options[key] === DEFAULT ? null : options[key]]),
  );
  const { call } = connect();
  const repo = named ?? (await inferRepo(call));
  printData(options, await call(updateRepoSettings, { repo, ...changes }), settingsTable);
}

export function define(command: Command): void {
  dataCommand(command, "list", "list the repositories that you may see").action(list);
  dataCommand(command, "get [repo]", "print a repository's settings").action(get);
  const setter = dataCommand(
    command,
    "set [repo]",
    `change settings; the value "${DEFAULT}" follows the install`,
  ).action(set);
  for (const key of KEYS) {
    const { shown: value, text } = syntaxOf(RepositorySettings.shape[key]);
    const parse = parsedBy(text);
    setter.option(`--${flagOf(key)} <${value}>`, HELP[key], (given) =>
      given === DEFAULT ? given : parse(given),
    );
  }
}
