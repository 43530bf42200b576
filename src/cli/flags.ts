import { type Command, InvalidArgumentError, Option } from "commander";
import { z } from "zod";

import { describeIssues } from "../contract/describe-issues.ts";
import { RepoName } from "../contract/endpoint.ts";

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

export function prOption(summary: string): Option {
  const number = z
    .string()
    .trim()
    .regex(/^#?[1-9]\d{0,8}$/, "must be a pull request's number");
  const parse = parsedBy(number.transform((text) => Number(text.replace("#", ""))));
  return new Option("--pr <number>", summary).argParser(parse);
}

export function repoOption(): Option {
  const summary = "the repository (default: from the remotes)";
  return new Option("--repo <owner/name>", summary).argParser(parsedBy(RepoName));
}
