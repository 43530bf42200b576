import type { Command } from "commander";

import { rateLearning } from "../../contract/api/learnings.ts";
import { Fault } from "../../platform/fault.ts";
import { connect } from "../connection.ts";
import { pullOption } from "../flags.ts";
import { takeRepo } from "../infer-repo.ts";
import { learningLine } from "../learning-line.ts";
import { type OutputOptions, printData } from "../terminal.ts";

async function rate(
  given: (string | undefined)[],
  options: OutputOptions & { number?: number },
): Promise<void> {
  const { call } = connect();
  const { repo, rest } = await takeRepo(call, given, { atLeast: 0 });
  const [id, word, ...words] = rest;
  const { data: rating } = rateLearning.input.shape.rating.safeParse(word);
  if (id === undefined || !rating) {
    throw new Fault(
      "invalid",
      "Name a learning and a rating of up or down, as in: winnow learning L3 up",
    );
  }
  const input = { repo, id, rating, reason: words.join(" ") || undefined, number: options.number };
  printData(options, await call(rateLearning, input), learningLine);
}

export function define(command: Command): void {
  command
    .usage("[options] [repo] <id> <rating> [reason...]")
    .argument("[repo]", "owner/name (default: from the remotes)")
    .argument("[id]", "such as L3")
    .argument("[rating]", "up vouches for it, down objects to it")
    .argument("[reason...]", "why")
    .addOption(pullOption())
    .option("--json", "print the learning as JSON")
    .action(() => rate(command.args, command.opts()));
}
