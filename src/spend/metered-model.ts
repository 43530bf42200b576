import { setTimeout as sleep } from "node:timers/promises";

import type { Settings } from "../contract/settings.ts";
import type { CallFailure } from "../model/failure.ts";
import type { Model, ModelReply, ModelRequest } from "../model/model.ts";
import { type Attempt, attemptCall, type Connection } from "../model/provider.ts";
import { Fault } from "../platform/fault.ts";
import { createLog } from "../platform/log.ts";
import { redactStrings } from "../platform/text/redact.ts";
import { SECOND } from "../platform/time.ts";
import { boundCall } from "./call-bound.ts";
import type { Budget, CallLedger, Refusal } from "./ledger.ts";
import { promptTokens, type Tariff, tariffOf, worstCostOf } from "./prices.ts";
import { providerRefusal, unpriced } from "./refusals.ts";
import { reservingInTurn } from "./reserving.ts";
import { settlementOf } from "./settlement.ts";

/** The waits before the second and the third attempt. */
const BACKOFF_SECONDS = [0.5, 2];
/** A longer wait is the queue's job: a consumer that sleeps holds its lease and its slot. */
const MAX_WAIT_SECONDS = 5;
const MIN_SECRET_CHARS = 12;

export interface Metering extends Connection {
  ledger: CallLedger;
  /** A run that the ledger has admitted. */
  runId: string;
  settings: Pick<Settings, "budget" | "prices" | "jobs">;
  /** The key is a person's own, so trouble with it pauses nobody else. */
  personalKey?: boolean;
  /** Taken out of every request, since a repository may hold one of them by mistake. */
  secrets?: readonly string[];
  /** Read before each attempt, so that the kill switch or a lowered cap stops a run under way. */
  currentBudget?: () => Promise<Budget>;
}

interface ReservedCall {
  callId: string;
  price: Tariff;
  promptName: string;
  worstCaseMicros: number;
}

function faultOf({ cause, detail, retryAfterSeconds }: CallFailure): Fault {
  if (cause === "invalid") return new Fault("upstream", `Anthropic refused the request: ${detail}`);
  const options = { retryable: true, retryAfterSeconds };
  return new Fault("upstream", `The model call failed: ${detail}`, options);
}

function throwIfStopped(signal: AbortSignal | undefined): void {
  if (!signal?.aborted) return;
  const options = { retryable: true, cause: signal.reason };
  throw new Fault("upstream", "The model call was stopped before it finished.", options);
}

/** Reserve, call, settle: the only way in which Winnow calls a model. */
export function meteredModel(metering: Metering): Model {
  const { ledger, runId, settings, signal, personalKey, currentBudget } = metering;
  const log = createLog({ run: runId });
  // A short one is a placeholder, and would match the words of the request itself.
  const secrets = [metering.apiKey, ...(metering.secrets ?? [])].filter(
    ({ length }) => length >= MIN_SECRET_CHARS,
  );
  const knownPrompts = new Map<string, number>();
  const inTurn = reservingInTurn<Attempt>();

  async function callAndSettle(
    request: ModelRequest,
    { callId, price, promptName, worstCaseMicros }: ReservedCall,
  ): Promise<Attempt> {
    const attempt = await attemptCall(metering, request);
    const settlement = settlementOf(attempt, price);
    try {
      await ledger.settle(callId, settlement);
    } catch (error) {
      // The answer is paid for, so keep it. The open reservation will settle at its worst case.
      log.error("spend.unsettled", error, { callId });
    }

    if (settlement.kind === "reported") {
      const { costMicros, usage } = settlement;
      knownPrompts.set(promptName, promptTokens(usage));
      if (costMicros > worstCaseMicros) log.warn("spend.overrun", { costMicros, worstCaseMicros });
    }
    return attempt;
  }

  async function paidAttempt(request: ModelRequest, share: number): Promise<Attempt | Refusal> {
    const price = tariffOf(request.model, settings.prices);
    if (!price) return unpriced(request.model);
    const bound = boundCall(request, knownPrompts);

    return inTurn(request.max_tokens, async (output) => {
      throwIfStopped(signal);
      const worstCaseMicros = worstCostOf(price, { ...bound, output });
      const budget = (await currentBudget?.()) ?? settings.budget;
      const callId = crypto.randomUUID();
      const reservation = await ledger.reserve({ runId, callId, worstCaseMicros, share, budget });
      if (reservation.kind === "refused") return reservation;
      const call = { callId, price, promptName: bound.promptName, worstCaseMicros };
      return {
        kind: "reserved",
        callAndSettle: () => callAndSettle({ ...request, max_tokens: output }, call),
      };
    });
  }

  /** Undefined when this call should not be tried again here. */
  function secondsToWait(failure: CallFailure, retries: number): number | undefined {
    const backoff = BACKOFF_SECONDS[retries];
    if (failure.cause !== "transient" || backoff === undefined) return undefined;
    const seconds = failure.retryAfterSeconds ?? Math.min(backoff, settings.jobs.retry_seconds);
    return seconds <= MAX_WAIT_SECONDS ? seconds : undefined;
  }

  return {
    async call(unchecked, { share = 1 } = {}): Promise<ModelReply> {
      const request = redactStrings(unchecked, secrets);
      for (let retries = 0; ; retries += 1) {
        const outcome = await paidAttempt(request, share);
        if (outcome.kind !== "failed") return outcome;
        throwIfStopped(signal);

        if (outcome.cause === "key_rejected" || outcome.cause === "provider_limit") {
          if (!personalKey) await ledger.pause(outcome.cause);
          return providerRefusal(outcome.cause, personalKey);
        }
        const seconds = secondsToWait(outcome, retries);
        if (seconds === undefined) throw faultOf(outcome);
        await sleep(seconds * SECOND);
      }
    },
  };
}
