import { Fault } from "../../platform/fault.ts";
import { formatUsdPair, toMicros } from "../../spend/money.ts";

/** The whole trial has stopped, so the case that meets this is unfinished and not failed. */
export class TrialStopped extends Fault {}

/** The one cap on all the cases of a trial. Amounts are in micro-dollars. */
export interface TrialBudget {
  /** Waits while only calls under way are in the way. Throws `TrialStopped` if it cannot fit. */
  reserve(worstCase: number): Promise<void>;
  settle(worstCase: number, cost: number): void;
  /** No call starts after this. The first reason stands. */
  stop(reason: string): TrialStopped;
  stopReason(): string | null;
  /** Resolves once no call is under way. */
  idle(): Promise<void>;
  /** Earlier attempts at the trial included. */
  spent(): number;
}

export function trialBudget(budgetUsd: number, paidEarlier: number): TrialBudget {
  const cap = toMicros(budgetUsd);
  let spent = paidEarlier;
  let reserved = 0;
  let stopped: TrialStopped | undefined;
  let settling = Promise.withResolvers<void>();

  function stop(reason: string): TrialStopped {
    stopped ??= new TrialStopped("over_budget", reason);
    return stopped;
  }

  return {
    async reserve(worstCase) {
      for (;;) {
        if (stopped) throw stopped;
        if (spent + reserved + worstCase <= cap) break;
        if (reserved === 0) {
          const [needed, left] = formatUsdPair(worstCase, Math.max(0, cap - spent));
          throw stop(`The next model call could cost ${needed}, and --budget leaves ${left}.`);
        }
        await settling.promise;
      }
      reserved += worstCase;
    },
    settle(worstCase, cost) {
      reserved -= worstCase;
      spent += cost;
      settling.resolve();
      settling = Promise.withResolvers();
    },
    stop,
    stopReason: () => stopped?.message ?? null,
    async idle() {
      for (;;) {
        if (reserved === 0) return;
        await settling.promise;
      }
    },
    spent: () => spent,
  };
}
