import { type Command, Option } from "commander";
import type { z } from "zod";

import { addLearning } from "../../contract/api/learnings.ts";
import { LearningKind, LearningLevel } from "../../contract/learning.ts";
import { connect } from "../connection.ts";
import { pullOption } from "../flags.ts";
import { learningLine } from "../learning-line.ts";
import { type OutputOptions, printData } from "../terminal.ts";

type Options = OutputOptions & Omit<z.input<typeof addLearning.input>, "repo" | "text">;

async function learn(repo: string, words: string[], { json, ...details }: Options): Promise<void> {
  const added = await connect().call(addLearning, { repo, text: words.join(" "), ...details });
  printData({ json }, added, learningLine);
}

export function define(command: Command): void {
  command
    .argument("<repo>", "owner/name")
    .argument("<text...>", "one short claim")
    .option("--scope <path>", "the folder or file for which it holds")
    .addOption(new Option("--kind <kind>", "(default: fact)").choices(LearningKind.options))
    .addOption(
      new Option("--level <level>", "(default: repository)").choices(LearningLevel.options),
    )
    .addOption(pullOption())
    .option("--json", "print the learning as JSON")
    .action(learn);
}
