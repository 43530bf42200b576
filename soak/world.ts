import { setTimeout as sleep } from "node:timers/promises";

import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Pull } from "../sandbox/scenario/pull.ts";
import type { Repo } from "../sandbox/scenario/repo.ts";
import type { Price, RepositorySettings } from "../src/contract/settings.ts";
import type { Verb } from "../src/contract/vocabulary.ts";
import { BLOCKING_TITLE, NIT_TITLE } from "./code.ts";
import type { Outage } from "./plan.ts";

/** A comment in a finding's thread, with no command and no mention. */
export interface Reply {
  commentId: number;
  threadId: number;
  user: string;
  at: number;
}

/** What the simulation did to a pull request. The invariants hold the Worker to this. */
export interface Story {
  repo: Repo;
  pull: Pull;
  /** Unique, and part of every prompt about this pull request. */
  title: string;
  isDraft: boolean;
  isOpen: boolean;
  /** It changes files outside its own folder, so it is closed in the end and never merged. */
  isAbandoned: boolean;
  /** Its files at each head, oldest first. */
  heads: Map<string, Record<string, string>>;
  /** Just before it was last opened, pushed to or marked ready. */
  changedAt: number;
  /** Heads of which no webhook told. */
  untoldHeads: Set<string>;
  replies: Reply[];
  mentions: { verb: Verb; commentId: number; at: number }[];
  /** Files on which a person spoke against a blocking finding. */
  disputed: Set<string>;
}

/** The Worker died while the model's log was somewhere between these lengths. */
export interface Kill {
  callsBefore: number;
  callsAfter: number;
}

export interface World {
  sandbox: Sandbox;
  repos: [Repo, ...Repo[]];
  stories: Story[];
  kills: Kill[];
  outages: { service: Outage["service"]; from: number; until: number }[];
  /** Pages that were loaded again after a cancelled request. Null if no answer came. */
  reloads: { path: string; status: number | null; at: number }[];
  /** Counted as each kill begins. */
  killsBegun: number;
  /** Requests to the Worker that go on beside the next events. */
  background: Promise<unknown>[];
  revisions: number;
}

export const AUTHOR = "writer";
/** Not the author, so that their word counts as a person's. */
export const COLLEAGUE = "writer2";
export const ADMIN = "owner";
export const STRANGER = "stranger";

export const MODEL = "claude-sonnet-5-6";
/** Whole micro-dollars a token, so that the bill can be worked out again exactly. */
export const PRICE: Price = { input: 4, output: 20, cache_write: 5, cache_read: 1 };
export const RUN_CAP_USD = 0.6;
export const RUNS_PER_PULL = 8;
export const RETRY_SECONDS = 0.25;

/** Long enough for a person to act, or the Worker to die, in the middle of a call. */
const MODEL_DELAY_MS = 40;
const POLL_MS = 10;
const PATIENCE_MS = 300_000;

const REPOSITORIES: Partial<RepositorySettings>[] = [{ mode: "staged" }, { publish: "comment" }];

/** The judge cites this learning against a nit, which it may hide, and against the critical fault. */
async function teachToHide(sandbox: Sandbox, repo: Repo): Promise<void> {
  const text = "Do not comment on debug logging, or on how SQL is built.";
  const answer = await sandbox
    .as(ADMIN)
    .post("/learnings", { repo: repo.name, text, kind: "avoid" });
  if (answer.status >= 300) throw new Error(`Adding a learning got ${answer.status}.`);
  sandbox.model.script({
    delayMs: MODEL_DELAY_MS,
    verdicts: [NIT_TITLE, BLOCKING_TITLE].map((title) => ({
      title,
      verdict: "unwanted",
      ref: "L1",
    })),
  });
}

export async function createWorld(sandbox: Sandbox): Promise<World> {
  await sandbox.settings({
    budget: { run_usd: RUN_CAP_USD, max_reviews_per_pull_request: RUNS_PER_PULL },
    models: { reviewer: MODEL, judge: MODEL, drafter: MODEL, fallback: MODEL, max_tokens: 2048 },
    prices: { [MODEL]: PRICE },
    jobs: { retry_seconds: RETRY_SECONDS },
    repository_defaults: { gate: "enforce" },
  });

  const ordinary = await sandbox.repo({ name: "acme/inline" });
  const repos: World["repos"] = [ordinary, ordinary];
  for (const changes of REPOSITORIES) {
    const repo = await sandbox.repo({ name: `acme/${Object.values(changes).join("-")}` });
    await sandbox.settle();
    const answer = await sandbox.as(ADMIN).post("/repos/settings", { repo: repo.name, ...changes });
    if (answer.status !== 200) throw new Error(`Setting up ${repo.name} got ${answer.status}.`);
    repos.push(repo);
  }
  await teachToHide(sandbox, ordinary);
  await sandbox.cookie(COLLEAGUE);
  return {
    sandbox,
    repos,
    stories: [],
    kills: [],
    outages: [],
    reloads: [],
    killsBegun: 0,
    background: [],
    revisions: 0,
  };
}

/** Lets `work` run on. It may fail only because the Worker was killed under it. */
export function inBackground(world: World, work: Promise<unknown>): void {
  const { killsBegun } = world;
  const guarded = work.catch((error: unknown) => {
    if (world.killsBegun === killsBegun) throw error;
  });
  // The end of the phase awaits it, and reports the error then.
  guarded.catch(() => {});
  world.background.push(guarded);
}

/** Waits until at most `most` pieces of work are running or due, or until `orUntil` holds. */
export async function waitForWorker(
  { sandbox }: World,
  most: number,
  orUntil: () => boolean = () => false,
): Promise<void> {
  const deadline = Date.now() + PATIENCE_MS;
  while (!orUntil()) {
    const { work } = await sandbox.worker.probe("outstanding", { waitMs: 0, delayed: false });
    if (work.length <= most) return;
    if (Date.now() > deadline) throw new Error(`The Worker is stuck on:\n${work.join("\n")}`);
    for (let polls = 0; polls < 5 && !orUntil(); polls += 1) await sleep(POLL_MS);
  }
}

export async function query<Row>(
  { sandbox }: World,
  sql: string,
  ...values: unknown[]
): Promise<Row[]> {
  const { results } = await sandbox.db
    .prepare(sql)
    .bind(...values)
    .all<Row>();
  return results;
}
