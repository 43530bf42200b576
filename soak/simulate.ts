import { type SandboxOptions, startSandbox } from "../sandbox/sandbox.ts";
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
import { PEOPLE } from "./people.ts";
import { type Dice, diceOf, type Kind, type Phase, planPhases } from "./plan.ts";
import { summarise } from "./summary.ts";
import { createWorld, waitForWorker, type World } from "./world.ts";

export interface Simulation extends Pick<SandboxOptions, "bundleDir" | "stateDir"> {
  seed: number;
  events: number;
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
  ...MISHAPS,
};

/** Events wait for the Worker beyond this, or on a slow machine nearly all triggers would fold. */
const MOST_BACKLOG = 6;
const ROOMY_CAP = 100_000 * MICROS;
/** What a tight cap leaves: a few runs, or a fraction of what a phase asks for. */
const TIGHT_ALLOWANCE = 0.25 * MICROS;
const SETTLE_MS = 600_000;

async function beginPhase(world: World, { tightCap }: Phase): Promise<PhaseStart> {
  const { sandbox } = world;
  const caps = { daily_usd: ROOMY_CAP, monthly_usd: ROOMY_CAP, repository_monthly_usd: ROOMY_CAP };
  if (tightCap) {
    const calls = (await readLedgerCalls(world)).filter(
      ({ repositoryId }) =>
        tightCap !== "repository_monthly_usd" || repositoryId === world.repos[0].id,
    );
    caps[tightCap] = sumOf(calls, ({ cost }) => cost) + TIGHT_ALLOWANCE;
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
  };
}

async function playPhase(world: World, phase: Phase): Promise<Evidence> {
  const start = await beginPhase(world, phase);
  for (const event of phase.events) {
    await EFFECTS[event.kind](world, diceOf(event));
    await waitForWorker(world, MOST_BACKLOG);
  }
  await releaseDeliveries(world);
  await Promise.all(world.background.splice(0));
  await world.sandbox.settle({ cron: true, timeoutMs: SETTLE_MS });
  return gatherEvidence(world, start);
}

export async function simulate(simulation: Simulation): Promise<Outcome> {
  const { seed, events, bundleDir, stateDir } = simulation;
  const sandbox = await startSandbox({ bundleDir, stateDir, vars: { PROBE_LAPSE_LEASES: "1" } });
  try {
    const world = await createWorld(sandbox);
    const outcome: Outcome = { played: 0, breaches: [], summary: [], workerLog: "" };
    for (const phase of planPhases(seed, events)) {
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
