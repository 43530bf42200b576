// npm run bench -- [NAME…] [--data DIR] [--OPTION VALUE]…
import { readdirSync, readFileSync } from "node:fs";
import { registerHooks } from "node:module";

import { fromCaller } from "../sandbox/command-line.ts";
import type { Benchmark, BenchOptions } from "./benchmark.ts";
import { figureTable, missesTarget } from "./table.ts";

const SUFFIX = ".bench.ts";

function refuse(message: string): never {
  console.error(message);
  process.exit(2);
}

function parseCommandLine(args: string[]): { names: string[]; options: BenchOptions } {
  const names: string[] = [];
  const options: Record<string, string> = {};
  const words = args.values();
  for (const word of words) {
    const [, name, inlineValue] = /^--([^=]+)(?:=(.*))?$/s.exec(word) ?? [];
    if (name === undefined) names.push(word);
    else options[name] = inlineValue ?? words.next().value ?? refuse(`--${name} needs a value.`);
  }
  if (options.data) options.data = fromCaller(options.data);
  return { names, options };
}

/** Does for Node what the `Text` rule of wrangler.toml does for the Worker. */
function importMarkdownAsText(): void {
  registerHooks({
    load(url, context, next) {
      if (!url.endsWith(".md")) return next(url, context);
      const source = `export default ${JSON.stringify(readFileSync(new URL(url), "utf8"))};`;
      return { format: "module", source, shortCircuit: true };
    },
  });
}

async function run(name: string, options: BenchOptions): Promise<number> {
  const { default: benchmark }: { default: Benchmark } = await import(`./${name}${SUFFIX}`);
  const result = await benchmark(options);
  if ("skipped" in result) {
    console.log(`  Skipped: ${result.skipped}\n`);
    return 0;
  }
  console.log(`${figureTable(result)}\n`);
  return result.filter(missesTarget).length;
}

const { names, options } = parseCommandLine(process.argv.slice(2));
const known = readdirSync(import.meta.dirname)
  .filter((file) => file.endsWith(SUFFIX))
  .map((file) => file.slice(0, -SUFFIX.length));
const unknown = names.find((name) => !known.includes(name));
if (unknown) refuse(`There is no benchmark "${unknown}". There are: ${known.join(", ")}.`);

importMarkdownAsText();
let missed = 0;
for (const name of names.length > 0 ? names : known) {
  console.log(name);
  try {
    missed += await run(name, options);
  } catch (error) {
    console.error("  Failed:", error);
    process.exitCode = 1;
  }
}
if (missed > 0) console.log(`Targets missed: ${missed}.`);
