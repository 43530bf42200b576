import { readdirSync } from "node:fs";

import { Command } from "commander";
import { expect, test } from "vitest";

import cliPage from "../../../docs/cli.md";
import deployPage from "../../../docs/deploy.md";
import trialPage from "../../../docs/trial.md";

const page = cliPage + deployPage + trialPage;

function wordsOf(command: Command, path: string): string[] {
  return [
    path,
    ...command.options.map(({ long }) => long!),
    ...command.commands.flatMap((inner) => wordsOf(inner, `${path} ${inner.name()}`)),
  ];
}

test("the docs name every command and flag", async () => {
  const words: string[] = [];
  for (const name of readdirSync("src/cli/commands").map((file) => file.replace(".ts", ""))) {
    const command = new Command(name);
    (await import(`../../../src/cli/commands/${name}.ts`)).define(command);
    words.push(...wordsOf(command, `winnow ${name}`));
  }
  expect(words).toEqual(expect.arrayContaining(["winnow repos set", "--agent-files"]));
  expect(words.filter((word) => !new RegExp(`${word}(?![\\w-])`).test(page))).toEqual([]);
});
