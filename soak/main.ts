// npm run soak -- [--seed N]… [--events N] [--keep DIR] [--plant NAME]… [--plants]
import { randomInt } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import { exitWith, fromCaller } from "../sandbox/command-line.ts";
import type { Breach } from "./invariants/catalog.ts";
import { mutated, type Plant, PLANTS, withPlantedBundle } from "./plants.ts";
import { simulate } from "./simulate.ts";

const DEFAULT_EVENTS = 2000;
/** A plant's run stops when it is caught, which nearly always takes a small part of this. */
const PLANT_EVENTS = 600;
const PLANT_SEED = 1;
const BREACHES_SHOWN = 20;
const PROGRESS_EVERY = 100;

function wholeNumber(option: string, text: string, least: number): number {
  if (/^\d{1,9}$/.test(text) && Number(text) >= least) return Number(text);
  throw new Error(`--${option} takes a whole number from ${least}, not "${text}".`);
}

function plantNamed(name: string): [string, Plant] {
  const entry = Object.entries(PLANTS).find(([known]) => known === name);
  if (entry) return entry;
  throw new Error(`There is no plant "${name}". There are: ${Object.keys(PLANTS).join(", ")}.`);
}

function printBreaches(breaches: readonly Breach[]): void {
  for (const { invariant, text } of breaches.slice(0, BREACHES_SHOWN)) {
    console.log(`  ${invariant}: ${text}`);
  }
  if (breaches.length > BREACHES_SHOWN)
    console.log(`  and ${breaches.length - BREACHES_SHOWN} more`);
}

function printReplay(seed: number, events: number): void {
  console.log(`  Replay: npm run soak -- --seed ${seed} --events ${events}`);
  console.log(
    "  The plan of events is the same each time. The Worker's timing is not, so a race may need several tries.",
  );
}

async function holds(seed: number, events: number, keep: string | undefined): Promise<boolean> {
  console.log(`Seed ${seed}, ${events} events`);
  const stateDir = keep && join(keep, `seed-${seed}`);
  if (stateDir && existsSync(stateDir)) throw new Error(`${stateDir} exists already.`);
  const startedAt = performance.now();
  const { played, breaches, summary, workerLog } = await simulate({
    seed,
    events,
    stateDir,
    stopsAt: (found) => found.length > 0,
    onPhase(count) {
      if (count % PROGRESS_EVERY === 0 && count < events) console.log(`  ${count} played`);
    },
  }).catch((error: unknown) => {
    printReplay(seed, events);
    throw error;
  });
  if (stateDir) writeFileSync(join(stateDir, "worker.log"), workerLog);
  for (const line of summary) console.log(`  ${line}`);
  const seconds = Math.round((performance.now() - startedAt) / 1000);
  console.log(
    `  ${breaches.length === 0 ? "Every invariant held" : "FAILED"} after ${played} events, in ${seconds} s.`,
  );
  printBreaches(breaches);
  if (breaches.length > 0) printReplay(seed, played);
  return breaches.length === 0;
}

async function isCaught(
  name: string,
  plant: Plant,
  seed: number,
  events: number,
): Promise<boolean> {
  console.log(`Plant ${name}: ${plant.fault}`);
  const matching = (all: Breach[]): Breach[] => all.filter(({ invariant }) => invariant === name);
  const { played, breaches } = await withPlantedBundle(plant, (bundleDir) =>
    simulate({ seed, events, bundleDir, stopsAt: (found) => matching(found).length > 0 }),
  );
  const caught = matching(breaches).slice(0, 1);
  console.log(
    `  ${caught.length > 0 ? "Caught" : "NOT CAUGHT"} after ${played} events of seed ${seed}.`,
  );
  printBreaches(caught);
  return caught.length > 0;
}

async function main(): Promise<void> {
  const { values } = parseArgs({
    options: {
      seed: { type: "string", multiple: true },
      events: { type: "string" },
      keep: { type: "string" },
      plant: { type: "string", multiple: true, default: [] },
      plants: { type: "boolean" },
    },
  });
  const seeds = values.seed?.map((seed) => wholeNumber("seed", seed, 0));
  const events = values.events === undefined ? undefined : wholeNumber("events", values.events, 1);
  const plants = values.plants ? Object.entries(PLANTS) : values.plant.map(plantNamed);
  // A plant that no longer fits the source is refused before anything is built.
  for (const [, plant] of plants) mutated(plant);

  const results: boolean[] = [];
  for (const seed of seeds ?? [plants.length > 0 ? PLANT_SEED : randomInt(1_000_000)]) {
    for (const [name, plant] of plants) {
      results.push(await isCaught(name, plant, seed, events ?? PLANT_EVENTS));
    }
    if (plants.length > 0) continue;
    results.push(
      await holds(seed, events ?? DEFAULT_EVENTS, values.keep && fromCaller(values.keep)),
    );
  }
  if (results.includes(false)) process.exitCode = 1;
}

await main().catch(exitWith);
