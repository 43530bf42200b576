import { hash } from "node:crypto";

import { seededRandom, shuffled } from "../test/support/simulated-team.ts";

/** How many events of each kind a phase holds. Only their order and their dice are left to chance. */
const DECK = {
  open: 3,
  push: 8,
  rebase: 2,
  ready: 1,
  merge: 2,
  askReview: 4,
  askDescription: 3,
  feedback: 2,
  react: 2,
  resolve: 1,
  request: 1,
  postStaged: 2,
  retry: 1,

  holdDeliveries: 1,
  releaseDeliveries: 2,
  duplicateDelivery: 1,
  failGitHub: 3,
  loseAnswer: 1,
  outage: 1,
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

/** Events that overlap freely. After them the Worker comes to rest, and the invariants are checked. */
export interface Phase {
  events: PlannedEvent[];
  /** The cap that is set just above what has been spent. */
  tightCap: SharedCap | null;
}

const TIGHT_CAPS: Phase["tightCap"][] = [
  null,
  "daily_usd",
  null,
  null,
  "repository_monthly_usd",
  null,
  null,
  "monthly_usd",
  null,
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
export function planPhases(seed: number, count: number): Phase[] {
  const random = randomFrom(seed);
  // Object.keys forgets the keys' type.
  const kinds = (Object.keys(DECK) as Kind[]).flatMap((kind) => Array<Kind>(DECK[kind]).fill(kind));
  return Array.from({ length: Math.ceil(count / kinds.length) }, (_, index) => ({
    events: shuffled(kinds, random)
      .map((kind) => ({ kind, seed: Math.floor(random() * 2 ** 32) }))
      .slice(0, count - index * kinds.length),
    tightCap: TIGHT_CAPS[index % TIGHT_CAPS.length] ?? null,
  }));
}
