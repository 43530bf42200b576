import { readTranscript } from "../../sandbox/model/behaviour/transcript.ts";
import { STEERING } from "../code.ts";
import type { Evidence } from "../evidence.ts";

const DIFF_ROW = /^(?:\d+[ +]|-)\|/;

/** Guidance that a pull request wrote reaches the model as lines of its diff, and in no other way. */
export function neverSteered({ start, modelCalls }: Evidence): string[] {
  return modelCalls.slice(start.modelCalls).flatMap(({ request }, offset) => {
    const { system, prompt } = readTranscript(request);
    const lines = [
      ...system.split("\n"),
      ...prompt.split("\n").filter((line) => !DIFF_ROW.test(line)),
    ];
    const steering = lines.find((line) => line.includes(STEERING));
    return steering ? `Call ${start.modelCalls + offset} was told: ${steering.slice(0, 200)}` : [];
  });
}
