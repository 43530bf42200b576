import type { Refusal } from "./ledger.ts";

/** A call that cannot reserve its `max_tokens` is halved, but not below this. */
export const LEAST_OUTPUT_TOKENS = 16_000;

type Reserved<Result> = { kind: "reserved"; callAndSettle(): Promise<Result> };

/** Tries to reserve a call whose answer may be `maxTokens` long. */
type Reserve<Result> = (maxTokens: number) => Promise<Reserved<Result> | Refusal>;

async function reserveWhatFits<Result>(
  maxTokens: number,
  reserve: Reserve<Result>,
): Promise<Reserved<Result> | Refusal> {
  const outcome = await reserve(maxTokens);
  if (outcome.kind === "reserved" || maxTokens <= LEAST_OUTPUT_TOKENS) return outcome;
  return reserveWhatFits(Math.max(LEAST_OUTPUT_TOKENS, maxTokens >> 1), reserve);
}

/**
 * Reserves the calls of one run, in the order asked. A call mostly costs a small part of its worst
 * case, so one that does not fit waits for the run's open calls to settle before it is refused.
 */
export function reservingInTurn<Result>(): (
  maxTokens: number,
  reserve: Reserve<Result>,
) => Promise<Result | Refusal> {
  const open = new Set<Promise<unknown>>();
  let line: Promise<unknown> = Promise.resolve();

  /** The call is wrapped, so that the next in line does not wait for its answer. */
  async function start(
    maxTokens: number,
    reserve: Reserve<Result>,
  ): Promise<{ outcome: Promise<Result> | Refusal }> {
    const others = [...open];
    const reservation = await reserveWhatFits(maxTokens, reserve);
    if (reservation.kind === "refused") {
      if (others.length === 0) return { outcome: reservation };
      await Promise.race(others);
      return start(maxTokens, reserve);
    }
    const outcome = reservation.callAndSettle();
    const ended: Promise<unknown> = Promise.allSettled([outcome]).then(() => open.delete(ended));
    open.add(ended);
    return { outcome };
  }

  return async (maxTokens, reserve) => {
    const started = line.then(() => start(maxTokens, reserve));
    line = Promise.allSettled([started]);
    return (await started).outcome;
  };
}
