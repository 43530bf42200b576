import { Argument, type Command } from "commander";

import { rateLearning } from "../../contract/api/learnings.ts";
import { connect } from "../connection.ts";
import { pullOption } from "../flags.ts";
import { learningLine } from "../learning-line.ts";
import { type OutputOptions, printData } from "../terminal.ts";

async function rate(
  repo: string,
  id: string,
  rating: "up" | "down",
  words: string[],
  options: OutputOptions & { number?: number },
): Promise<void> {
  const input = { repo, id, rating, reason: words.join(" ") || undefined, number: options.number };
  printData(options, await connect().call(rateLearning, input), learningLine);
}

export function define(command: Command): void {
  const rating = new Argument("<rating>", "up vouches for it, down objects to it");
  command
    .argument("<repo>", "owner/name")
    .argument("<id>", "such as L3")
    .addArgument(rating.choices(rateLearning.input.shape.rating.options))
    .argument("[reason...]", "why")
    .addOption(pullOption())
    .option("--json", "print the learning as JSON")
    .action(rate);
}
