import { fstatSync } from "node:fs";

import type { Command } from "commander";

import { getKnowledge, replaceKnowledge } from "../../contract/api/knowledge.ts";
import { Fault } from "../../platform/fault.ts";
import { connect } from "../connection.ts";
import { fileText } from "../file-chunks.ts";
import { inferRepo } from "../infer-repo.ts";
import { type OutputOptions, printable, printData, printJson, tell } from "../terminal.ts";

const MAX_DOCUMENT_BYTES = 2_000_000;

async function show(repo: string | undefined, options: OutputOptions): Promise<void> {
  const { call } = connect();
  const { markdown } = await call(getKnowledge, { repo: repo ?? (await inferRepo(call)) });
  if (options.json) return printJson({ markdown });
  // A file gets the exact text, so that setting it again changes nothing.
  process.stdout.write(fstatSync(process.stdout.fd).isFile() ? markdown : printable(markdown));
}

async function replace(given: string[], options: OutputOptions): Promise<void> {
  const file = given.at(-1);
  if (file === undefined)
    throw new Fault("invalid", "Name the document: winnow knowledge set [repo] <file>");
  const { call } = connect();
  const repo = given.at(-2) ?? (await inferRepo(call));
  const markdown = await fileText(file, MAX_DOCUMENT_BYTES);
  const saved = await call(replaceKnowledge, { repo, markdown });
  for (const warning of saved.warnings) tell(warning);
  printData(options, saved, () => `Saved the rules and notes of ${repo}.`);
}

export function define(command: Command): void {
  command
    .argument("[repo]", "owner/name (default: from the remotes)")
    .option("--json", "print the document as JSON")
    .action(show);
  command
    .command("set")
    .description("make the rules and notes exactly what a Markdown document holds")
    .usage("[options] [repo] <file>")
    .argument("[repo]", "owner/name (default: from the remotes)")
    .argument("[file]", "the document; - reads standard input")
    .option("--json", "print the saved document as JSON")
    // Both commands declare `--json`, and commander gives it to the outer one.
    .action((_repo, _file, _options, set: Command) => replace(set.args, command.opts()));
}
