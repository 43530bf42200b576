import { relative, resolve, sep } from "node:path";

import type { Command } from "commander";

import { RepoName } from "../../contract/endpoint.ts";
import type { GuidanceSource } from "../../contract/guidance.ts";
import { assembleGuidance } from "../../guidance/assemble.ts";
import { configJsonSchema } from "../../guidance/config/schema.ts";
import { filesSetting, readRepositoryFiles } from "../../guidance/repository-files.ts";
import { countOf } from "../../platform/text/lines.ts";
import { checkoutTree } from "../checkout/base-tree.ts";
import { openCheckout } from "../checkout/git.ts";
import { remoteNames } from "../checkout/refs.ts";
import { snapshotWorkingTree } from "../checkout/snapshot.ts";
import { dataCommand, parsedBy } from "../flags.ts";
import { findTeam } from "../local/team.ts";
import { type OutputOptions, printData, printJson, table, tell } from "../terminal.ts";

interface Options extends OutputOptions {
  agentFiles?: boolean;
  repo?: string;
  install: boolean;
}

interface InForce {
  /** `from` is a file, `the install` or `default`. */
  settings: Record<string, { value: unknown; from: string }>;
  sources: GuidanceSource[];
  mistakes: string[];
  /** What does not fit a review of the paths given, and what the install says. */
  warnings: string[];
}

const KEYS = [
  "effort",
  "language",
  "agentFiles",
  "minSeverity",
  "maxFindings",
  "maxNits",
  "blockOn",
  "skip",
  "focus",
  "sources",
  "skills",
] as const;

/** Reads the working files, so that an edit can be checked before it is committed. */
async function inForce(given: string[], options: Options): Promise<InForce> {
  const checkout = await openCheckout(process.cwd());
  const { git, tree } = await snapshotWorkingTree(checkout);
  const team = await findTeam(await remoteNames(checkout), {
    ...options,
    verb: "review",
    change: { files: [] },
  });
  const install = team.guidance;
  const files = await readRepositoryFiles(checkoutTree(git, tree), install, options);
  const top = await checkout.line(["rev-parse", "--show-toplevel"]);
  const changed = given.map((path) => ({
    path: relative(top, resolve(path)).replaceAll(sep, "/"),
  }));
  const gathered = await assembleGuidance({
    verb: "review",
    changed,
    files,
    install,
    library: team.library,
  });

  const values = {
    ...install,
    sources: {},
    ...files.config,
    ...gathered.policy,
    skills: { ...install.librarySettings, ...files.config.skills },
  };
  const otherwise = team.install ? "the install" : "default";
  const mistakes = files.warnings;
  return {
    settings: Object.fromEntries(
      KEYS.map((key) => [
        key,
        { value: values[key], from: filesSetting(files, key).join(", ") || otherwise },
      ]),
    ),
    sources: gathered.sources ?? [],
    mistakes,
    warnings: gathered.warnings.filter((warning) => !mistakes.includes(warning)),
  };
}

function shown(value: unknown): string {
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (typeof value !== "object" || value === null) return String(value);
  return (
    Object.entries(value)
      .map(([key, inner]) => `${key}: ${shown(inner)}`)
      .join("; ") || "none"
  );
}

function described({ settings, sources, mistakes, warnings }: InForce): string {
  const list = (title: string, items: string[]): string =>
    items.length > 0 ? `${title}\n${items.join("\n")}` : "";
  const rows = sources.map(({ kind, name, state, reason }) => [
    state.replace("_", " "),
    kind.endsWith("_file") || kind === "policy" ? name : `${kind} ${name}`,
    reason ?? "",
  ]);
  return [
    table(
      Object.entries(settings).map(([key, { value, from }]) => [key, `${shown(value)} (${from})`]),
    ),
    table(rows),
    list("Warnings:", warnings),
    list("Mistakes:", mistakes) || "No mistakes.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

async function check(paths: string[], options: Options): Promise<void> {
  const found = await inForce(paths, options);
  printData(options, found, described);
  if (found.mistakes.length === 0) return;
  tell(
    `winnow: ${countOf(found.mistakes.length, "mistake")}. The first is in ${found.mistakes[0]}`,
  );
  process.exitCode = 1;
}

export function define(command: Command): void {
  dataCommand(
    command,
    "check [paths...]",
    "show what is in force for a change to some paths; exit with 1 on a mistake",
  )
    .option("--agent-files", "read the files written for coding agents, whatever the settings say")
    .option(
      "--repo <owner/name>",
      "its name on the install (default: from the remotes)",
      parsedBy(RepoName),
    )
    .option("--no-install", "use no settings or guidance from the install")
    .action(check);
  command
    .command("schema")
    .description("print the JSON Schema of .winnow/config.toml")
    .action(() => printJson(configJsonSchema()));
}
