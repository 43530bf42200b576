import { Fault } from "../../platform/fault.ts";
import { FEATURE_BUCKETS } from "./features.ts";

/** Scores are whole numbers below this. The middle one leans neither way. */
export const SCORE_LEVELS = 80;

/** A decision counts half after this many later ones, anywhere in the install. */
const HALF_LIFE = 1500;
/** Fading rewrites every count, so it happens once in this many decisions. */
const FADE_EVERY = 50;

/** Where each table starts in `counts`. */
export const TABLE = {
  keptFeatures: 0,
  droppedFeatures: FEATURE_BUCKETS,
  keptScores: 2 * FEATURE_BUCKETS,
  droppedScores: 2 * FEATURE_BUCKETS + SCORE_LEVELS,
  auditScores: 2 * FEATURE_BUCKETS + 2 * SCORE_LEVELS,
  keptTotal: 2 * FEATURE_BUCKETS + 3 * SCORE_LEVELS,
  droppedTotal: 2 * FEATURE_BUCKETS + 3 * SCORE_LEVELS + 1,
};
const CELLS = TABLE.droppedTotal + 1;

const FORMAT = 1;
const HEADER_BYTES = 16;
const STORED_BYTES = HEADER_BYTES + CELLS * Float32Array.BYTES_PER_ELEMENT;

/**
 * What one repository's decisions have taught. It holds only sums, so memories add up, a
 * repository can be left out, and a decision can be taken back.
 */
export interface PreferenceMemory {
  /** The install-wide number of the latest decision that the counts are faded to. */
  step: number;
  counts: Float32Array;
  /** Decided audits and how many of them were kept. These never fade. */
  audits: { decided: number; kept: number };
}

export function emptyMemory(): PreferenceMemory {
  return { step: 0, counts: new Float32Array(CELLS), audits: { decided: 0, kept: 0 } };
}

export function countAt(memory: PreferenceMemory, cell: number): number {
  return memory.counts[cell] ?? 0;
}

export function addAt(memory: PreferenceMemory, cell: number, amount: number): void {
  // Taking a decision back can round to just under zero.
  memory.counts[cell] = Math.max(0, countAt(memory, cell) + amount);
}

/** What is left at step `to` of a count of one made at step `from`. */
export function fading(from: number, to: number): number {
  const periods = Math.floor(to / FADE_EVERY) - Math.floor(from / FADE_EVERY);
  return 0.5 ** ((periods * FADE_EVERY) / HALF_LIFE);
}

export function advance(memory: PreferenceMemory, step: number): void {
  if (step <= memory.step) return;
  const left = fading(memory.step, step);
  memory.step = step;
  if (left === 1) return;
  for (let cell = 0; cell < CELLS; cell += 1) memory.counts[cell] = countAt(memory, cell) * left;
}

/** The sum of several memories, as if one had learned all of their decisions. */
export function combineMemories(memories: Iterable<PreferenceMemory>): PreferenceMemory {
  const sum = emptyMemory();
  for (const memory of memories) {
    advance(sum, memory.step);
    const left = fading(memory.step, sum.step);
    for (let cell = 0; cell < CELLS; cell += 1) addAt(sum, cell, countAt(memory, cell) * left);
    sum.audits.decided += memory.audits.decided;
    sum.audits.kept += memory.audits.kept;
  }
  return sum;
}

/** Always 132,056 bytes, however much was learned. */
export function encodeMemory({ step, counts, audits }: PreferenceMemory): Uint8Array<ArrayBuffer> {
  const buffer = new ArrayBuffer(STORED_BYTES);
  new Uint32Array(buffer).set([FORMAT, step, audits.decided, audits.kept]);
  new Float32Array(buffer, HEADER_BYTES).set(counts);
  return new Uint8Array(buffer);
}

export function decodeMemory(bytes: Uint8Array): PreferenceMemory {
  // A copy, because the bytes may sit unaligned in a larger buffer.
  const { buffer } = new Uint8Array(bytes);
  const header = bytes.length === STORED_BYTES ? new Uint32Array(buffer, 0, 4) : [];
  const [format, step = 0, decided = 0, kept = 0] = header;
  if (format !== FORMAT) {
    throw new Fault(
      "misconfigured",
      "The stored preference memory is damaged or in another format.",
    );
  }
  return { step, counts: new Float32Array(buffer, HEADER_BYTES), audits: { decided, kept } };
}
