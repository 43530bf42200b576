import { type Sandbox, startSandbox } from "../sandbox/sandbox.ts";
import type { Figure } from "./benchmark.ts";
import { MB, peakIsolateBytes } from "./isolate-memory.ts";
import { median } from "./median.ts";

const SAMPLES = 3;
/** With 3,000 files, just under `limits.max_changed_lines`. */
const LINES_A_FILE = 6;

function filesOf(count: number): Record<string, string> {
  const entries = Array.from({ length: count }, (_, n): [string, string] => {
    const lines = Array.from(
      { length: LINES_A_FILE },
      (_, line) => `export const amount${n}_${line} = priceOf(order.items[${line}], ${n});\n`,
    );
    if (n < 5) lines[0] = "export const parsed = eval(input);\n";
    return [`src/area${n % 40}/part${n}.ts`, lines.join("")];
  });
  return Object.fromEntries(entries);
}

/** Opens the pull request, and returns the work of reviewing it, which gives its time. */
async function prepare(sandbox: Sandbox, count: number): Promise<() => Promise<number>> {
  const { actions } = sandbox.github;
  const repo = await sandbox.repo();
  await sandbox.settle();
  sandbox.model.reset();
  await actions.setDeliveryMode({ mode: "hold" });
  const pull = await repo.openPull({ files: filesOf(count) });
  return async () => {
    const started = performance.now();
    await actions.releaseDeliveries();
    await sandbox.settle({ timeoutMs: 300_000 });
    const all = count.toLocaleString("en");
    const body = pull.reviews()[0]?.body ?? pull.botComments()[0]?.body ?? "";
    if (!body.includes(`${all} of ${all}`)) throw new Error(`Not reviewed whole: ${body}`);
    return performance.now() - started;
  };
}

async function timeOf(sandbox: Sandbox, count: number): Promise<number> {
  const times: number[] = [];
  while (times.length < SAMPLES) times.push(await (await prepare(sandbox, count))());
  return median(times);
}

export default async function reviewSize(): Promise<Figure[]> {
  const sandbox = await startSandbox({ inspect: true });
  try {
    await sandbox.settings({ budget: { run_usd: 500, daily_usd: 5000, monthly_usd: 5000 } });
    const [small, medium] = [await timeOf(sandbox, 30), await timeOf(sandbox, 300)];
    const largest = await prepare(sandbox, 3000);
    const peak = await peakIsolateBytes(sandbox.worker.miniflare, "winnow", largest);
    const large = await timeOf(sandbox, 3000);
    return [
      { label: "300 files ÷ 30, in time", value: medium / small, atMost: 10 },
      { label: "3,000 files ÷ 300, in time", value: large / medium, atMost: 10 },
      { label: "3,000 files, peak heap and buffers", value: peak / MB, unit: "MB", atMost: 100 },
    ];
  } finally {
    await sandbox.close();
  }
}
