import type { HistoryRow } from "../../src/contract/history.ts";

const TOPICS = {
  style: "rename naming readability comment wording tidy shorter spacing convention clearer",
  bug: "crash overflow corrupt deadlock throws loses stale timeout retry negative",
};
const NEUTRAL =
  "cart order total invoice request handler parser session account queue cache report export price";
const FINDINGS_PER_PULL_REQUEST = 10;

export type Topic = keyof typeof TOPICS;

/** The same numbers in [0, 1) for the same seed. */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return state / 2 ** 32;
  };
}

export function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  return items
    .map((item) => ({ item, place: random() }))
    .toSorted((a, b) => a.place - b.place)
    .map(({ item }) => item);
}

/** A made-up history: four findings in ten are about style, and `drops` is the team's taste. */
export function* simulatedHistory(
  length: number,
  drops: (topic: Topic, index: number) => boolean,
  seed = 1,
): Generator<HistoryRow & { id: string; topic: Topic }> {
  const random = seededRandom(seed);
  function some(words: string, count: number): string[] {
    return shuffled(words.split(" "), random).slice(0, count);
  }
  for (let index = 0; index < length; index += 1) {
    const topic = random() < 0.4 ? "style" : "bug";
    yield {
      id: `${seed}-${index}`,
      repo: "acme/shop",
      pr: 1 + Math.floor(index / FINDINGS_PER_PULL_REQUEST),
      severity: "medium",
      body: shuffled([...some(TOPICS[topic], 3), ...some(NEUTRAL, 6)], random).join(" "),
      outcome: drops(topic, index) ? "dropped" : "kept",
      topic,
    };
  }
}
