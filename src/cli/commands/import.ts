import { existsSync, statSync } from "node:fs";

import type { Command } from "commander";
import { z } from "zod";

import { startImport } from "../../contract/api/history.ts";
import { RepoName } from "../../contract/endpoint.ts";
import { Fault } from "../../platform/fault.ts";
import { connect } from "../connection.ts";
import { parsedBy } from "../flags.ts";
import { inferRepo } from "../infer-repo.ts";
import { Dollars } from "../local/options.ts";
import type { OutputOptions } from "../terminal.ts";
import { importFromGitHub } from "../transfer/from-github.ts";
import { importFile } from "../transfer/history-file.ts";
import { restoreFolder } from "../transfer/restore-folder.ts";

interface Options extends OutputOptions {
  repo?: string;
  undo?: boolean;
  days?: number;
  budget?: number;
  wait: boolean;
  github?: boolean;
}

/** A path that exists comes first, and nothing that is spelled like a path is a repository. */
function kindOf(source: string): "folder" | "file" | "repository" {
  if (source === "-") return "file";
  if (existsSync(source)) return statSync(source).isDirectory() ? "folder" : "file";
  if (RepoName.safeParse(source).success && !/^\.|\.(?:nd)?jsonl?$/iu.test(source)) {
    return "repository";
  }
  throw new Fault("invalid", `${source} is not a file, a folder or a repository's owner/name.`);
}

async function run(named: string | undefined, options: Options): Promise<void> {
  const source = named ?? (await inferRepo(connect().call));
  const kind = options.github || named === undefined ? "repository" : kindOf(source);
  if ((options.repo !== undefined || options.undo) && kind !== "file") {
    const flag = options.undo ? "--undo" : "--repo";
    throw new Fault("invalid", `${flag} is for a history file, and ${source} is a ${kind}.`);
  }
  if (((options.days ?? options.budget) !== undefined || !options.wait) && kind !== "repository") {
    throw new Fault(
      "invalid",
      `--days, --budget and --no-wait are for a repository, and ${source} is a ${kind}.`,
    );
  }
  const { call } = connect();
  const start = { folder: restoreFolder, file: importFile, repository: importFromGitHub }[kind];
  await start(call, source, options);
}

export function define(command: Command): void {
  const days = z.coerce.number<string>().pipe(startImport.input.shape.days.unwrap());
  command
    .argument(
      "[source]",
      "owner/name, a history file (- reads standard input) or an export's folder (default: the checkout's repository)",
    )
    .option(
      "--repo <repo>",
      "where a history file's rows go if their repository is not installed, or it names only one",
      parsedBy(RepoName),
    )
    .option("--undo", "take a history file's rows out of the log again")
    .option("--days <days>", "how far back to read a repository (default: 365)", parsedBy(days))
    .option(
      "--budget <usd>",
      "have a model read a repository's replies too, for at most this",
      parsedBy(Dollars),
    )
    .option("--no-wait", "start a repository's import, and do not follow it")
    .option("--github", "take the source for a repository, even if a path has that name")
    .option("--json", "print the result as JSON")
    .action(run);
}
