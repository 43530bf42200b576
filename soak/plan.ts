import { hash } from "node:crypto";

import { seededRandom, shuffled } from "../test/support/simulated-team.ts";

/** How many events of each kind a phase holds. Only their order and their dice are left to chance. */
const DECK = {
  open: 3,
  push: 4,
  pushCommon: 1,
  disguise: 2,
  steer: 1,
  rebase: 2,
  ready: 1,
  merge: 1,
  askReview: 3,
  askDescription: 2,
  feedback: 2,
  reply: 4,
  react: 1,
  resolve: 1,
  request: 1,
  postStaged: 2,
  retry: 1,
  cancel: 1,

  holdDeliveries: 1,
  releaseDeliveries: 1,
  loseDelivery: 1,
  duplicateDelivery: 1,
  failGitHub: 2,
  loseAnswer: 1,
  loseReview: 1,
  failModel: 2,
  spoilAnswer: 1,
  failSend: 1,
  race: 2,
  handOver: 1,
  cron: 1,
  kill: 1,
};

export type Kind = keyof typeof DECK;

/** An event's own source of chance, so that what one event finds cannot shift the next one's. */
export interface Dice {
  chance(probability: number): boolean;
  pick<Item>(items: readonly [Item, ...Item[]]): Item;
  pick<Item>(items: readonly Item[]): Item | undefined;
  shuffle<Item>(items: readonly Item[]): Item[];
}

export interface PlannedEvent {
  kind: Kind;
  seed: number;
}

export type SharedCap = "daily_usd" | "monthly_usd" | "repository_monthly_usd";

/** Every request to the service fails in this way. */
export interface Outage {
  service: "github" | "model";
  status: number;
  /** The model's answer breaks off after it was billed. */
  afterEffect?: true;
}

type Conditions = Partial<Pick<Phase, "tightCap" | "outage">>;

/** A small deck in place of the whole one, to provoke one fault quickly. */
export interface Focus {
  kinds: Kind[];
  /** Of every phase. */
  conditions?: Conditions;
}

/** Events that overlap freely. After them the Worker comes to rest, and the invariants are checked. */
export interface Phase {
  events: PlannedEvent[];
  /** The cap that is set just above what has been spent. */
  tightCap: SharedCap | null;
  /** It lasts through the second quarter of the events. */
  outage: Outage | null;
}

/** Phases take these in turn. A 504 may have been billed, so it is charged at its worst case. */
const CONDITIONS: Conditions[] = [
  { outage: { service: "model", status: 504 } },
  { tightCap: "daily_usd" },
  { outage: { service: "github", status: 502 } },
  {},
  { tightCap: "repository_monthly_usd" },
  { outage: { service: "model", status: 529 } },
  { outage: { service: "github", status: 429 } },
  { tightCap: "monthly_usd" },
  { outage: { service: "model", status: 500, afterEffect: true } },
];

function randomFrom(seed: number): () => number {
  // The generator starts nearly alike from seeds that are close together.
  return seededRandom(Number.parseInt(hash("sha1", String(seed)).slice(0, 8), 16));
}

export function diceOf({ seed }: PlannedEvent): Dice {
  const random = randomFrom(seed);
  return {
    chance: (probability) => random() < probability,
    pick: <Item>(items: readonly Item[]) => items[Math.floor(random() * items.length)] as Item,
    shuffle: (items) => shuffled(items, random),
  };
}

/** The same seed gives the same plan, and a shorter plan is the start of a longer one. */
export function planPhases(seed: number, count: number, focus?: Focus): Phase[] {
  const random = randomFrom(seed);
  // Object.keys forgets the keys' type.
  const deck = (Object.keys(DECK) as Kind[]).flatMap((kind) => Array<Kind>(DECK[kind]).fill(kind));
  const kinds = focus?.kinds ?? deck;
  return Array.from({ length: Math.ceil(count / kinds.length) }, (_, index) => ({
    events: shuffled(kinds, random)
      .map((kind) => ({ kind, seed: Math.floor(random() * 2 ** 32) }))
      .slice(0, count - index * kinds.length),
    tightCap: null,
    outage: null,
    ...(focus ? focus.conditions : CONDITIONS[index % CONDITIONS.length]),
  }));
}
