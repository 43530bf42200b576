import { type Sandbox, startSandbox } from "../sandbox/sandbox.ts";
import type { Figure } from "./benchmark.ts";
import { median } from "./median.ts";

const SAMPLES = 15;
const FILES = 10;
const TOOL_TURNS = 10;

/** Each file has a fault that the stand-in model reports, so the judge and the post have work too. */
function tenFiles(): Record<string, string> {
  const files = Array.from({ length: FILES }, (_, n): [string, string] => [
    `src/part${n}.ts`,
    `export function part${n}(input) {\n  const value = input.trim();\n  return eval(value);\n}\n`,
  ]);
  return Object.fromEntries(files);
}

/** In a repository that the Worker has not seen, so that nothing is cached. */
async function timeOneReview(sandbox: Sandbox): Promise<{ ms: number; requests: number }> {
  const { actions, log } = sandbox.github;
  const repo = await sandbox.repo();
  await sandbox.settle();
  await actions.setDeliveryMode({ mode: "hold" });
  const pull = await repo.openPull({ files: tenFiles() });
  log.length = 0;
  const start = performance.now();
  await actions.releaseDeliveries();
  await sandbox.settle();
  const ms = performance.now() - start;
  if (pull.inlineComments().length !== FILES) throw new Error("The review was not posted whole.");
  return { ms, requests: log.length };
}

async function reviewOneLine(sandbox: Sandbox, toolTurns: number): Promise<void> {
  sandbox.model.reset();
  sandbox.model.script({ toolTurns });
  await (await sandbox.repo()).openPull({ files: { "a.ts": "eval(input);\n" } });
  await sandbox.settle();
}

function cachedShare({ model }: Sandbox): number {
  let [cached, total] = [0, 0];
  for (const { usage } of model.log) {
    const read = usage?.cache_read_input_tokens ?? 0;
    cached += read;
    total += read + (usage?.input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0);
  }
  return (100 * cached) / total;
}

export default async function review(): Promise<Figure[]> {
  const sandbox = await startSandbox();
  try {
    // First, while the model's cache is empty.
    await reviewOneLine(sandbox, TOOL_TURNS);
    const cached = cachedShare(sandbox);
    const firstRequest = JSON.stringify(sandbox.model.requests[0]).length;

    sandbox.model.reset();
    const samples = [];
    for (let n = 0; n < SAMPLES; n += 1) samples.push(await timeOneReview(sandbox));
    const ms = median(samples.map((sample) => sample.ms));
    const requests = Math.max(...samples.map((sample) => sample.requests));
    return [
      {
        label: "Webhook to posted review and check, 10 files, median",
        value: ms,
        unit: "ms",
        atMost: 1000,
      },
      { label: "GitHub requests for that review, most", value: requests, atMost: 20 },
      {
        label: "First model request for a one-line diff",
        value: firstRequest,
        unit: "characters",
        atMost: 14_000,
      },
      { label: "Input read from cache over 10 tool turns", value: cached, unit: "%", atLeast: 80 },
    ];
  } finally {
    await sandbox.close();
  }
}
