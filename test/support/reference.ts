// The manual's reference, written from the declarations that the product itself runs on.
import { readdirSync } from "node:fs";

import { Command } from "commander";
import { z } from "zod";

import * as fields from "../../dashboard/pages/settings/fields.ts";
import { COMMANDS } from "../../src/cli/catalog.ts";
import type { Endpoint } from "../../src/contract/endpoint.ts";
import { RepositorySettings, Settings } from "../../src/contract/settings.ts";
import { DEFAULT_SETTINGS } from "../../src/install/settings/defaults.ts";
import { pricedModels, tariffOf } from "../../src/spend/prices.ts";

const code = (text: unknown) => `\`${String(text)}\``;

function table(head: string[], rows: unknown[][]) {
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |`).join("\n");
}

function valuesOf(schema: unknown) {
  if (schema instanceof z.ZodEnum) return ` One of ${schema.options.map(code).join(", ")}.`;
  const isBounded =
    schema instanceof z.ZodNumber && schema.minValue! > 0 && schema.maxValue! < 1_000_000;
  return isBounded ? ` From ${schema.minValue} to ${schema.maxValue}.` : "";
}

function settingRows(
  prefix: string,
  { shape }: z.ZodObject,
  defaults: Record<string, string | number | boolean | null | string[] | number[]>,
  wording: Record<string, { label: string; help: string }>,
) {
  return Object.entries(shape).map(([key, schema]) => {
    const { label, help } = wording[key]!;
    const value = String(defaults[key] ?? "");
    const meaning = `**${label}.** ${help}${valuesOf(schema)}`;
    return [code(prefix + key), value ? code(value) : "None", meaning];
  });
}

function installSettingRows() {
  const sections = {
    budget: fields.BUDGET,
    access: fields.ACCESS,
    models: fields.modelFields([]),
    limits: fields.LIMITS,
    skills: fields.SKILLS,
    pacer: fields.PACER,
    jobs: fields.JOBS,
  };
  return Object.entries(sections).flatMap(([name, wording]) => {
    const section = name as keyof typeof sections;
    return settingRows(`${name}.`, Settings.shape[section], DEFAULT_SETTINGS[section], wording);
  });
}

function priceRows() {
  const byPrice = Map.groupBy(pricedModels({}), (model) => {
    const { input, output, cache_read } = tariffOf(model, {})!;
    return `${input} | ${output} | ${cache_read}`;
  });
  return [...byPrice].map(([prices, models]) => [models.map(code).join(", "), prices]);
}

async function routes() {
  const modules = await Promise.all(
    readdirSync("src/contract/api").map(
      (file) => import(`../../src/contract/api/${file.replace(".ts", "")}.ts`),
    ),
  );
  const rows = modules
    .flatMap((module) => Object.values<Endpoint>(module))
    .filter((value) => value.method && value.path)
    .map(({ method, path, summary }) => ({ key: `${path} ${method}`, method, path, summary }))
    .toSorted((a, b) => (a.key < b.key ? -1 : 1));
  return rows
    .map(({ method, path, summary }) => `- ${code(`${method} ${path}`)}: ${summary}.`)
    .join("\n");
}

async function commandNamed(name: string) {
  const command = new Command(name).description(COMMANDS[name]!.summary);
  (await COMMANDS[name]!.load()).define(command);
  return command;
}

/** In a list of commands, `--json` is in the usage, and an `earlier` flag is only named. */
function flagList(command: Command, earlier?: Set<string>) {
  const lines: string[] = [];
  const repeated: string[] = [];
  for (const option of command.options) {
    const line = `- ${code(option.flags)}: ${command.createHelp().optionDescription(option)}`;
    if (option.long === "--json" && earlier) continue;
    if (earlier?.has(line)) repeated.push(code(option.long));
    else lines.push(line);
    earlier?.add(line);
  }
  if (repeated.length) lines.push(`- ${repeated.join(", ")}: as above`);
  return lines.join("\n");
}

function commandEntries(command: Command, path: string, earlier: Set<string>): string[] {
  const json = command.options.some(({ long }) => long === "--json") ? "[--json]" : "";
  const args = command.usage().replace(/\[(options|command)\] ?/g, "");
  const usage = [path, args.trim(), json].filter(Boolean).join(" ");
  return [
    `**${code(usage)}**: ${command.description()}.`,
    flagList(command, earlier),
    ...command.commands.flatMap((inner) =>
      commandEntries(inner, `${path} ${inner.name()}`, earlier),
    ),
  ].filter(Boolean);
}

async function commands() {
  const names = Object.keys(COMMANDS).filter((name) => !["setup", "trial"].includes(name));
  const earlier = new Set<string>();
  return (await Promise.all(names.map(commandNamed)))
    .flatMap((command) => commandEntries(command, `winnow ${command.name()}`, earlier))
    .join("\n\n");
}

const SETTING_COLUMNS = ["Setting", "Default", "Meaning"];

/** By the name in a page's `<!-- generated:NAME -->`. */
export const REFERENCE: Record<string, () => string | Promise<string>> = {
  "repository-settings": () =>
    table(
      SETTING_COLUMNS,
      settingRows("", RepositorySettings, DEFAULT_SETTINGS.repository_defaults, fields.REPOSITORY),
    ),
  "install-settings": () => table(SETTING_COLUMNS, installSettingRows()),
  prices: () => table(["Model", "Input", "Output", "Cache read"], priceRows()),
  routes,
  commands,
  setup: async () => flagList(await commandNamed("setup")),
  trial: async () => flagList(await commandNamed("trial")),
};
