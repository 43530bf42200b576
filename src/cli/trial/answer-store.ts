import { globSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";

import type { Message } from "@anthropic-ai/sdk/resources/messages";
import { z } from "zod";

import { TokenUsage } from "../../contract/run-output.ts";
import type { ModelRequest } from "../../model/model.ts";
import { digest } from "../../platform/text/digest.ts";
import { writePrivateFile } from "../login-file.ts";

const PaidAnswer = z.object({
  message: z.custom<Message>((value) => typeof value === "object" && value !== null),
  costMicros: z.number(),
  usage: TokenUsage,
  /** This call and those that had to finish before it. */
  inARow: z.int(),
});
export type PaidAnswer = z.infer<typeof PaidAnswer>;

/**
 * The model's answers, a file for each, named by the request. The engine sends the same requests
 * for the same change, so a trial that is run again pays only for those that it has not made.
 */
export interface AnswerStore {
  find(request: ModelRequest): PaidAnswer | undefined;
  save(request: ModelRequest, answer: PaidAnswer): void;
  /** The cost of all that is stored, in micro-dollars. */
  paid(): number;
  clear(): void;
}

export function trialFolder(): string {
  return join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "winnow", "trials");
}

/** A file that is missing or damaged is an answer that must be bought again. */
function readAnswer(path: string): PaidAnswer | undefined {
  try {
    return PaidAnswer.parse(JSON.parse(readFileSync(path, "utf8")));
  } catch {
    return undefined;
  }
}

/** @param identity All that decides what the answers are, apart from the requests themselves. */
export function answerStore(...identity: string[]): AnswerStore {
  const folder = join(trialFolder(), digest(...identity));
  const pathOf = (request: ModelRequest): string =>
    join(folder, `${digest(JSON.stringify(request))}.json`);
  return {
    find: (request) => readAnswer(pathOf(request)),
    save: (request, answer) => writePrivateFile(pathOf(request), JSON.stringify(answer)),
    paid: () =>
      globSync("*.json", { cwd: folder }).reduce(
        (sum, name) => sum + (readAnswer(join(folder, name))?.costMicros ?? 0),
        0,
      ),
    clear: () => rmSync(folder, { recursive: true, force: true }),
  };
}
