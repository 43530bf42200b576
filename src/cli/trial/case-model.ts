import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import type { CallOptions, Model, ModelReply, ModelRequest } from "../../model/model.ts";
import { anthropicProvider, type Connection } from "../../model/provider.ts";
import { type CallLedger, chargeOf, type RunSpend } from "../../spend/ledger.ts";
import { localLedger } from "../../spend/local-ledger.ts";
import { meteredModel } from "../../spend/metered-model.ts";
import { providerRefusal } from "../../spend/refusals.ts";
import { settlementOf } from "../../spend/settlement.ts";
import { priceOf } from "../local/spending.ts";
import type { AnswerStore, PaidAnswer } from "./answer-store.ts";
import type { TrialBudget } from "./budget.ts";
import { callChain } from "./call-chain.ts";

export interface Funds {
  provider: Connection;
  budget: TrialBudget;
  /** What `budget.run_usd` is to an install. */
  reviewBudgetUsd: number;
}

/** The model for one review, or one grading. Its figures count stored answers as if bought now. */
export interface CaseModel {
  model: Model;
  spent(): RunSpend;
  calls(): number;
  callsInARow(): number;
}

/**
 * A refusal by the review's own cap goes to the engine, as on an install. The trial's cap throws,
 * so that no review is scored as it was when the money ran out.
 */
function underBoth(own: CallLedger, budget: TrialBudget): CallLedger {
  const worstCases = new Map<string, number>();
  return {
    ...own,
    async reserve(request) {
      const reservation = await own.reserve(request);
      if (reservation.kind === "refused") {
        const reason = reservation.reason.replace("budget.run_usd", "--review-budget");
        return { ...reservation, reason };
      }
      await budget.reserve(request.worstCaseMicros);
      worstCases.set(request.callId, request.worstCaseMicros);
      return reservation;
    },
    async settle(callId, settlement) {
      const worstCase = worstCases.get(callId) ?? 0;
      budget.settle(worstCase, chargeOf(settlement, worstCase).costMicros);
      await own.settle(callId, settlement);
    },
    pause: (cause) => Promise.reject(budget.stop(providerRefusal(cause).reason)),
  };
}

export function caseModel(funds: Funds, store: AnswerStore): CaseModel {
  const runId = "trial";
  const settings = DEFAULT_SETTINGS;
  const own = localLedger(funds.reviewBudgetUsd);
  const ledger = underBoth(own, funds.budget);
  const metered = meteredModel({
    provider: anthropicProvider(funds.provider),
    secrets: [funds.provider.apiKey],
    ledger,
    runId,
    settings,
  });
  const chain = callChain();

  async function replay({ message, costMicros, usage, inARow }: PaidAnswer): Promise<ModelReply> {
    const callId = crypto.randomUUID();
    await own.reserve({ runId, callId, worstCaseMicros: 0, share: 1, budget: settings.budget });
    await own.settle(callId, { kind: "reported", costMicros, usage });
    chain.record(message, inARow);
    return { kind: "answered", message };
  }

  async function buy(request: ModelRequest, options?: CallOptions): Promise<ModelReply> {
    const inARow = chain.placeOf(request);
    const reply = await metered.call(request, options);
    if (reply.kind === "refused") return reply;
    const { costMicros, usage } = chargeOf(
      settlementOf(reply, priceOf(request.model), Infinity),
      0,
    );
    store.save(request, { message: reply.message, costMicros, usage, inARow });
    chain.record(reply.message, inARow);
    return reply;
  }

  return {
    model: {
      call(request, options) {
        const stored = store.find(request);
        return stored ? replay(stored) : buy(request, options);
      },
    },
    spent: () => own.spend(),
    calls: () => chain.calls(),
    callsInARow: () => chain.longest(),
  };
}
