// ANTHROPIC_API_KEY=… npm run bench -- replies --budget 3
import { providerFromEnvironment, startSpending } from "../src/cli/local/spending.ts";
import { Intent } from "../src/contract/reply.ts";
import { readIntent } from "../src/engine/replies/intent.ts";
import { DEFAULT_SETTINGS } from "../src/install/settings/defaults.ts";
import { digest } from "../src/platform/text/digest.ts";
import type { Benchmark } from "./benchmark.ts";
import { type Sample, SAMPLES } from "./replies/samples.ts";

type Result = Sample & { intent: Intent };

const INTENTS = Intent.exclude(["review"]).options;

function confusionTable(results: readonly Result[]): string {
  const row = (cells: readonly (string | number)[]): string =>
    cells.map((cell) => String(cell).padStart(13)).join("");
  const counts = INTENTS.map((label) => {
    const labelled = results.filter((result) => result.label === label);
    const read = INTENTS.map((each) => labelled.filter(({ intent }) => intent === each).length);
    return row([label, ...read]);
  });
  return [row(["label \\ read", ...INTENTS]), ...counts].join("\n");
}

/** How the real prompt reads replies as developers type them. */
const benchmark: Benchmark = async ({ budget }) => {
  if (budget === undefined) return { skipped: "It calls a model. Allow that with --budget USD." };
  const spending = startSpending(providerFromEnvironment(), Number(budget), []);
  // Their order must say nothing of their labels.
  const shuffled = SAMPLES.toSorted((a, b) => digest(a.text).localeCompare(digest(b.text)));
  const results = await Promise.all(
    shuffled.map(async (sample): Promise<Result> => {
      const { finding, earlier, text: body } = sample;
      const reply = { finding, earlier, reply: { author: "writer", body }, mayAskForReview: false };
      const { intent } = await readIntent(spending.model, DEFAULT_SETTINGS.models, reply);
      return { ...sample, intent };
    }),
  );

  const misread = results.filter(({ label, intent }) => label !== intent);
  console.log(`${confusionTable(results)}\n`);
  for (const { label, intent, text } of misread) console.log(`  ${label} as ${intent}: ${text}`);
  console.log(`  ${spending.costLine()}\n`);
  return [
    { label: "Replies", value: results.length },
    { label: "Read as labelled", value: results.length - misread.length },
    {
      label: "Would close a finding that the writer did not reject",
      value: misread.filter(({ intent }) => intent === "reject").length,
      atMost: 1,
    },
  ];
};

export default benchmark;
