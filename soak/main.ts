// npm run soak -- [--seed N]… [--events N] [--keep DIR] [--plant NAME]… [--plants]
import { randomInt } from "node:crypto";
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";

import pLimit from "p-limit";

import { exitWith, fromCaller } from "../sandbox/command-line.ts";
import type { Breach } from "./invariants/catalog.ts";
import { PLANT_VARIABLE, withPlantedBundle } from "./planting.ts";
import { type Plant, PLANTS } from "./plants.ts";
import { simulate } from "./simulate.ts";

const DEFAULT_EVENTS = 2000;
/** A plant's run stops when it is caught, which nearly always takes a small part of this. */
const PLANT_EVENTS = 200;
const PLANT_SEED = 1;
/** A simulation spends much of its time waiting for retries. */
const AT_ONCE = 2;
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

function breachLines(breaches: readonly Breach[]): string[] {
  const lines = breaches
    .slice(0, BREACHES_SHOWN)
    .map(({ invariant, text }) => `${invariant}: ${text}`);
  const rest = breaches.length - lines.length;
  return rest > 0 ? [...lines, `and ${rest} more`] : lines;
}

function replayLines(seed: number, events: number): string[] {
  return [
    `Replay: npm run soak -- --seed ${seed} --events ${events}`,
    "The plan of events is the same each time. The Worker's timing is not, so a race may need several tries.",
  ];
}

/** In one piece, because simulations run side by side. */
function print(heading: string, lines: readonly string[]): void {
  console.log([heading, ...lines].join("\n  "));
}

function secondsSince(startedAt: number): number {
  return Math.round((performance.now() - startedAt) / 1000);
}

async function holds(seed: number, events: number, keep: string | undefined): Promise<boolean> {
  const stateDir = keep && join(keep, `seed-${seed}`);
  if (stateDir && existsSync(stateDir)) throw new Error(`${stateDir} exists already.`);
  const heading = `Seed ${seed}, ${events} events`;
  console.log(heading);
  const startedAt = performance.now();
  const { played, breaches, summary, workerLog } = await simulate({
    seed,
    events,
    stateDir,
    stopsAt: (found) => found.length > 0,
    onPhase(count) {
      if (count % PROGRESS_EVERY === 0 && count < events)
        console.log(`Seed ${seed}: ${count} played`);
    },
  }).catch((error: unknown) => {
    print(heading, replayLines(seed, events));
    throw error;
  });
  if (stateDir) writeFileSync(join(stateDir, "worker.log"), workerLog);
  const hasHeld = breaches.length === 0;
  print(heading, [
    ...summary,
    `${hasHeld ? "Every invariant held" : "FAILED"} after ${played} events, in ${secondsSince(startedAt)} s.`,
    ...(hasHeld ? [] : [...breachLines(breaches), ...replayLines(seed, played)]),
  ]);
  return hasHeld;
}

async function isCaught(
  [name, { invariant, fault, focus }]: [string, Plant],
  run: { seed: number; events: number; bundleDir: string },
): Promise<boolean> {
  const startedAt = performance.now();
  const matching = (all: Breach[]): Breach[] => all.filter((each) => each.invariant === invariant);
  const { played, breaches } = await simulate({
    ...run,
    focus,
    vars: { [PLANT_VARIABLE]: name },
    stopsAt: (found) => matching(found).length > 0,
  });
  const caught = matching(breaches).slice(0, 1);
  print(`Plant ${name}: ${fault}`, [
    `${caught.length > 0 ? "Caught" : "NOT CAUGHT"} after ${played} events of seed ${run.seed}, in ${secondsSince(startedAt)} s.`,
    ...breachLines(caught),
  ]);
  return caught.length > 0;
}

/** One simulation's error is thrown only when the others have ended, and closed their sandboxes. */
async function sideBySide(simulations: (() => Promise<boolean>)[]): Promise<boolean> {
  const limit = pLimit(AT_ONCE);
  const results = simulations.map((simulation) => limit(simulation));
  await Promise.allSettled(results);
  return (await Promise.all(results)).every(Boolean);
}

function allCaught(plants: [string, Plant][], seeds: number[], events: number): Promise<boolean> {
  return withPlantedBundle(plants, (bundleDir) =>
    sideBySide(
      seeds.flatMap((seed) =>
        plants.map((plant) => () => isCaught(plant, { seed, events, bundleDir })),
      ),
    ),
  );
}

function allHold(seeds: number[], events: number, keep: string | undefined): Promise<boolean> {
  return sideBySide(seeds.map((seed) => () => holds(seed, events, keep)));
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
  const plants = values.plants
    ? Object.entries(PLANTS)
    : [...new Set(values.plant)].map(plantNamed);
  const keep = values.keep && fromCaller(values.keep);
  const hasPassed = await (plants.length > 0
    ? allCaught(plants, seeds ?? [PLANT_SEED], events ?? PLANT_EVENTS)
    : allHold(seeds ?? [randomInt(1_000_000)], events ?? DEFAULT_EVENTS, keep));
  if (!hasPassed) process.exitCode = 1;
}

await main().catch(exitWith);
