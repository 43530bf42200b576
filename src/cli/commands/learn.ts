import { type Command, Option } from "commander";
import type { z } from "zod";

import { addLearning } from "../../contract/api/learnings.ts";
import { RepoName } from "../../contract/endpoint.ts";
import { LearningKind, LearningLevel } from "../../contract/learning.ts";
import { Fault } from "../../platform/fault.ts";
import { connect } from "../connection.ts";
import { pullOption } from "../flags.ts";
import { takeRepo } from "../infer-repo.ts";
import { learningLine } from "../learning-line.ts";
import { type OutputOptions, printData } from "../terminal.ts";

type Options = OutputOptions & Omit<z.input<typeof addLearning.input>, "repo" | "text">;

async function learn(
  first: string | undefined,
  words: string[],
  { json, ...details }: Options,
): Promise<void> {
  if (first === undefined || (words.length === 0 && RepoName.safeParse(first).success)) {
    throw new Fault("invalid", "Say what to learn: winnow learn [repo] <text>");
  }
  const { call } = connect();
  const { repo, rest } = await takeRepo(call, [first, ...words], { atLeast: 1 });
  printData(
    { json },
    await call(addLearning, { repo, text: rest.join(" "), ...details }),
    learningLine,
  );
}

export function define(command: Command): void {
  command
    .usage("[options] [repo] <text...>")
    .argument("[repo]", "owner/name (default: from the remotes)")
    .argument("[text...]", "one short claim")
    .option("--scope <path>", "the folder or file for which it holds")
    .addOption(new Option("--kind <kind>", "(default: fact)").choices(LearningKind.options))
    .addOption(
      new Option("--level <level>", "(default: repository)").choices(LearningLevel.options),
    )
    .addOption(pullOption())
    .option("--json", "print the learning as JSON")
    .action(learn);
}
