import { type CallLedger, chargeOf, NO_USAGE, type Refusal, type RunSpend } from "./ledger.ts";
import { ifCallDoesNotFit, providerRefusal } from "./refusals.ts";

export interface LocalLedger extends CallLedger {
  /** What has been settled so far. */
  spend(): RunSpend;
}

/** A ledger in memory for one run, with one cap, which stands in for `budget.run_usd`. */
export function localLedger(runUsd: number): LocalLedger {
  const calls = new Map<string, { worstCase: number; charge?: RunSpend }>();
  let stopped: Refusal | undefined;

  return {
    async reserve(request) {
      if (calls.has(request.callId)) return { kind: "reserved" };
      let used = 0;
      for (const call of calls.values()) used += call.charge?.costMicros ?? call.worstCase;
      const budget = { ...request.budget, run_usd: runUsd };
      const refusal = stopped ?? ifCallDoesNotFit({ ...request, budget }, used, []);
      if (refusal) return refusal;
      calls.set(request.callId, { worstCase: request.worstCaseMicros });
      return { kind: "reserved" };
    },

    // One run has nobody to hold back during an outage.
    async answering() {},

    async settle(callId, settlement) {
      const call = calls.get(callId);
      if (call) call.charge ??= chargeOf(settlement, call.worstCase);
    },

    async pause(cause) {
      stopped = providerRefusal(cause);
    },

    spend() {
      const total = { costMicros: 0, usage: { ...NO_USAGE } };
      for (const { charge } of calls.values()) {
        if (!charge) continue;
        total.costMicros += charge.costMicros;
        total.usage.input += charge.usage.input;
        total.usage.output += charge.usage.output;
        total.usage.cacheWrite += charge.usage.cacheWrite;
        total.usage.cacheRead += charge.usage.cacheRead;
      }
      return total;
    },
  };
}
