import * as fc from "fast-check";

import { MARKDOWN, parseOrRefuse, type Parser, PARSERS } from "../test/support/parsers.ts";
import type { BenchOptions, BenchResult, Figure } from "./benchmark.ts";

/** A text that repeats `unit`, which is how a parser is made to backtrack or rescan. */
interface Pump {
  lead: string;
  unit: string;
  tail: string;
}

const RANDOM_PUMPS = 300;
const SCREEN_CHARS = 16_000;
const SUSPECTS = 6;
/** Ten times the text costs a linear parser 10 times as much, and a quadratic one 100 times. */
const LINEAR_AT_MOST = 25;
/** A shorter time is mostly noise, so a ratio counts it as this. */
const NOISE_MS = 2;

async function pumpsFor({ leads, words }: Parser, seed: number): Promise<Pump[]> {
  const pieces = [...MARKDOWN, ...words];
  const piece = fc.constantFrom(...pieces);
  const unit = fc.array(piece, { minLength: 2, maxLength: 4 }).map((parts) => parts.join(""));
  const random = fc.record({ lead: fc.constantFrom(...leads), unit, tail: piece });
  return [
    ...leads.flatMap((lead) => pieces.map((single) => ({ lead, unit: single, tail: "x" }))),
    ...(await fc.sample(random, { seed, numRuns: RANDOM_PUMPS })),
  ];
}

function millisecondsFor(parser: Parser, pump: Pump, chars: number, tries: number): number {
  const { lead, unit, tail } = pump;
  const text = lead + unit.repeat((chars - lead.length - tail.length) / unit.length) + tail;
  const times = Array.from({ length: tries }, () => {
    const started = performance.now();
    parseOrRefuse(parser, text);
    return performance.now() - started;
  });
  return Math.min(...times);
}

/** Screens every pump at a small size, and takes the slowest to the parser's limit. */
async function worstGrowth(parser: Parser, seed: number): Promise<Figure> {
  const screenChars = Math.min(SCREEN_CHARS, parser.limit);
  const suspects = (await pumpsFor(parser, seed))
    .map((pump) => ({ pump, time: millisecondsFor(parser, pump, screenChars, 1) }))
    .toSorted((a, b) => b.time - a.time)
    .slice(0, SUSPECTS);
  const figures = suspects.map(({ pump }) => {
    const small = millisecondsFor(parser, pump, parser.limit / 10, 3);
    const large = millisecondsFor(parser, pump, parser.limit, 2);
    const label = `${parser.name}: the limit ÷ a tenth of it, worst on ${JSON.stringify(pump.unit)}`;
    return { label, value: large / Math.max(small, NOISE_MS), atMost: LINEAR_AT_MOST };
  });
  return figures.reduce((worst, figure) => (figure.value > worst.value ? figure : worst));
}

export default async function parsers({ seed = "1" }: BenchOptions): Promise<BenchResult> {
  const figures: Figure[] = [];
  for (const parser of PARSERS) figures.push(await worstGrowth(parser, Number(seed)));
  return figures;
}
