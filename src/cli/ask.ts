import { isCancel, password, text } from "@clack/prompts";

import { Fault } from "../platform/fault.ts";

interface Question {
  message: string;
  /** What a script passes instead, such as `--url URL`. */
  flag: string;
  isSecret?: boolean;
}

/** Asks on standard error. With no terminal it names the flag, and never waits. */
export async function ask({ message, flag, isSecret }: Question): Promise<string> {
  if (!process.stdin.isTTY)
    throw new Fault("invalid", `There is no terminal to ask in. Pass ${flag}.`);
  const answer = await (isSecret ? password : text)({
    message,
    output: process.stderr,
    validate: (value) => (value?.trim() ? undefined : "An answer is needed."),
  });
  if (isCancel(answer)) throw new Fault("invalid", "Cancelled.");
  return answer.trim();
}
