// npm start -- [--once] [--repo DIR --base REF --head REF]
import { parseArgs } from "node:util";

import { exitWith, fromCaller } from "../command-line.ts";
import { runDemo } from "./demo.ts";

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      once: { type: "boolean" },
      repo: { type: "string" },
      base: { type: "string" },
      head: { type: "string" },
    },
  });
  await runDemo({
    ...values,
    repo: values.repo === undefined ? undefined : fromCaller(values.repo),
    realModelKey: process.env.ANTHROPIC_API_KEY?.trim(),
  });
}

await main().catch(exitWith);
