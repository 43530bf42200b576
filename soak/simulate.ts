import { type SandboxOptions, startSandbox } from "../sandbox/sandbox.ts";
import { EVASIONS } from "./evasions.ts";
import {
  type Evidence,
  gatherEvidence,
  type PhaseStart,
  readLedgerCalls,
  sumOf,
} from "./evidence.ts";
import { type Breach, findBreaches } from "./invariants/catalog.ts";
import { MICROS } from "./invariants/within-caps.ts";
import { MISHAPS, releaseDeliveries } from "./mishaps.ts";
import { duringOutage } from "./outages.ts";
import { PEOPLE } from "./people.ts";
import {
  type Dice,
  diceOf,
  type Focus,
  type Kind,
  type Phase,
  type PlannedEvent,
  planPhases,
} from "./plan.ts";
import { summarise } from "./summary.ts";
import { createWorld, waitForWorker, type World } from "./world.ts";

export interface Simulation extends Pick<SandboxOptions, "bundleDir" | "stateDir" | "vars"> {
  seed: number;
  events: number;
  focus?: Focus;
  /** Whether to stop after a phase with these breaches. */
  stopsAt(breaches: Breach[]): boolean;
  onPhase?(played: number): void;
}

export interface Outcome {
  played: number;
  breaches: Breach[];
  summary: string[];
  workerLog: string;
}

const EFFECTS: Record<Kind, (world: World, dice: Dice) => void | Promise<void>> = {
  ...PEOPLE,
  ...EVASIONS,
  ...MISHAPS,
};

/** Events wait for the Worker beyond this, or on a slow machine nearly all triggers would fold. */
const MOST_BACKLOG = 6;
const ROOMY_CAP = 100_000 * MICROS;
/** What a tight cap leaves: a few runs, or a fraction of what a phase asks for. */
const TIGHT_ALLOWANCE = 0.25 * MICROS;
/** What the daily cap leaves in an outage of the model: enough for a phase, and a tenth is felt. */
const OUTAGE_ALLOWANCE = 3 * MICROS;
const SETTLE_MS = 600_000;
/** One tick of cron asks for only so many deliveries again. */
const MOST_TICKS = 5;

async function beginPhase(world: World, { tightCap, outage }: Phase): Promise<PhaseStart> {
  const { sandbox } = world;
  const caps = { daily_usd: ROOMY_CAP, monthly_usd: ROOMY_CAP, repository_monthly_usd: ROOMY_CAP };
  const cap = outage?.service === "model" ? "daily_usd" : tightCap;
  if (cap) {
    const calls = (await readLedgerCalls(world)).filter(
      ({ repositoryId }) => cap !== "repository_monthly_usd" || repositoryId === world.repos[0].id,
    );
    caps[cap] = sumOf(calls, ({ cost }) => cost) + (tightCap ? TIGHT_ALLOWANCE : OUTAGE_ALLOWANCE);
  }
  await sandbox.settings({
    budget: Object.fromEntries(
      Object.entries(caps).map(([name, micros]) => [name, micros / MICROS]),
    ),
    jobs: { call_cutoff_seconds: null },
  });
  return {
    at: Date.now(),
    modelCalls: sandbox.model.log.length,
    githubRequests: sandbox.github.log.length,
    kills: world.kills.length,
    caps,
    hasTightCap: tightCap !== null,
  };
}

async function play(world: World, events: readonly PlannedEvent[]): Promise<void> {
  for (const event of events) {
    await EFFECTS[event.kind](world, diceOf(event));
    await waitForWorker(world, MOST_BACKLOG);
  }
}

function hasFailedDeliveries({ sandbox }: World): boolean {
  const attempts = Map.groupBy(sandbox.github.read.deliveries(), ({ guid }) => guid);
  return [...attempts.values()].some((each) =>
    each.every(({ statusCode }) => statusCode === 0 || statusCode >= 500),
  );
}

/** Once the work has ended, the services are well again, and cron mends what it can. */
async function comeToRest(world: World): Promise<void> {
  const { sandbox } = world;
  await releaseDeliveries(world);
  await Promise.all(world.background.splice(0));
  await sandbox.settle({ timeoutMs: SETTLE_MS });
  sandbox.github.faults.clear();
  sandbox.model.faults.clear();
  for (let ticks = 0; ticks < MOST_TICKS; ticks += 1) {
    await sandbox.settle({ cron: true, timeoutMs: SETTLE_MS });
    if (!hasFailedDeliveries(world)) return;
  }
}

async function playPhase(world: World, phase: Phase): Promise<Evidence> {
  const { events, outage } = phase;
  const start = await beginPhase(world, phase);
  const quarter = Math.floor(events.length / 4);
  const playSecond = (): Promise<void> => play(world, events.slice(quarter, 2 * quarter));
  await play(world, events.slice(0, quarter));
  await (outage ? duringOutage(world, outage, playSecond) : playSecond());
  await play(world, events.slice(2 * quarter));
  await comeToRest(world);
  return gatherEvidence(world, start);
}

export async function simulate(simulation: Simulation): Promise<Outcome> {
  const { seed, events, focus, bundleDir, stateDir } = simulation;
  const vars = { PROBE_LAPSE_LEASES: "1", PROBE_KEEP_MESSAGES: "1", ...simulation.vars };
  const sandbox = await startSandbox({ bundleDir, stateDir, vars });
  try {
    const world = await createWorld(sandbox);
    const outcome: Outcome = { played: 0, breaches: [], summary: [], workerLog: "" };
    for (const phase of planPhases(seed, events, focus)) {
      const evidence = await playPhase(world, phase);
      outcome.played += phase.events.length;
      outcome.breaches = await findBreaches(evidence);
      outcome.summary = await summarise(evidence);
      simulation.onPhase?.(outcome.played);
      if (simulation.stopsAt(outcome.breaches)) break;
    }
    return { ...outcome, workerLog: sandbox.worker.log.text() };
  } finally {
    await sandbox.close();
  }
}
