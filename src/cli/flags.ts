import { type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";

import { describeIssues } from "../contract/describe-issues.ts";

/** A parser for commander, which then names the flag or argument that the schema refused. */
export function parsedBy<Value>(schema: z.ZodType<Value>): (text: string) => Value {
  return (text) => {
    const result = schema.safeParse(text);
    if (result.success) return result.data;
    throw new InvalidArgumentError(describeIssues(result.error));
  };
}

/** A subcommand that prints data, and so takes `--json`. */
export function dataCommand(parent: Command, usage: string, summary: string): Command {
  return parent.command(usage).description(summary).option("--json", "print the result as JSON");
}

export function pullOption(): Option {
  const parse = parsedBy(z.coerce.number().int().positive());
  return new Option("--number <number>", "the pull request on which it is said").argParser(parse);
}
