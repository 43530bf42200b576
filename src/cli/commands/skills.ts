import type { Command } from "commander";
import type { z } from "zod";

import { allPages } from "../../contract/all-pages.ts";
import { listLibrary, removeLibrarySkill, uploadLibrary } from "../../contract/api/library.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf, shorten } from "../../platform/text/lines.ts";
import { connect } from "../connection.ts";
import { dataCommand } from "../flags.ts";
import { readSkillFiles } from "../skill-files.ts";
import { type OutputOptions, printData, table, tell } from "../terminal.ts";

type Pushed = z.output<typeof uploadLibrary.output>;

const DESCRIPTION_SHOWN = 80;

function pushedTable({ skills }: Pushed): string {
  const rows = skills.map(({ name, folder, replaced }) => [
    replaced ? "replaced" : "added",
    name,
    folder,
  ]);
  return `${table(rows)}\nPushed ${countOf(skills.length, "skill")}.`;
}

async function push(paths: string[], options: OutputOptions): Promise<void> {
  const { call } = connect();
  // All are read first, so that a mistyped path stops the command before anything is stored.
  const uploads = await Promise.all(paths.map(readSkillFiles));
  const pushed: Pushed = { skills: [], skipped: [], warnings: [] };
  for (const { files, unreadable } of uploads) {
    const { skills, skipped, warnings } = await call(uploadLibrary, { files });
    pushed.skills.push(...skills);
    pushed.skipped.push(...unreadable, ...skipped);
    pushed.warnings.push(...warnings);
  }
  const skips = pushed.skipped.map(
    ({ path, cause }) => `Skipped ${path}: ${cause.replace(/\.$/, "")}.`,
  );
  if (pushed.skills.length === 0)
    throw new Fault("invalid", `No skill was pushed. ${skips.join(" ")}`);
  for (const line of [...skips, ...pushed.warnings]) tell(line);
  printData(options, pushed, pushedTable);
}

async function list(options: OutputOptions): Promise<void> {
  const { call } = connect();
  const pages = await allPages((paging) => call(listLibrary, paging));
  const skills = pages.flatMap((page) => page.skills);
  const rows = skills.map((skill) => [
    skill.name,
    skill.origin,
    shorten(skill.description, DESCRIPTION_SHOWN),
  ]);
  printData(options, { skills }, () => table(rows) || "The library is empty.");
}

async function remove(name: string, options: OutputOptions): Promise<void> {
  const result = await connect().call(removeLibrarySkill, { name });
  printData(options, result, ({ removed }) => `Removed ${removed}.`);
}

export function define(command: Command): void {
  dataCommand(command, "push <path...>", "add or replace the skills in folders or files").action(
    push,
  );
  dataCommand(command, "list", "list the library").action(list);
  dataCommand(command, "remove <name>", "remove a skill that was pushed").action(remove);
}
