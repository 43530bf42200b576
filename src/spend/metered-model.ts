import { setTimeout as sleep } from "node:timers/promises";

import type { Settings } from "../contract/settings.ts";
import type { CallFailure } from "../model/failure.ts";
import type { Model, ModelReply, ModelRequest } from "../model/model.ts";
import { type Attempt, PROBE_TOKENS, probeRequest, type Provider } from "../model/provider.ts";
import { Fault } from "../platform/fault.ts";
import { createLog } from "../platform/log.ts";
import { redactStrings } from "../platform/text/redact.ts";
import { SECOND } from "../platform/time.ts";
import { boundCall } from "./call-bound.ts";
import type {
  Budget,
  CallLedger,
  CallReport,
  Refusal,
  Reservation,
  ReservationRequest,
} from "./ledger.ts";
import { promptTokens, type Tariff, tariffOf, worstCostOf } from "./prices.ts";
import { providerRefusal, unpriced } from "./refusals.ts";
import { reservingInTurn } from "./reserving.ts";
import { settlementOf } from "./settlement.ts";

/** The waits before the second and the third attempt. */
const BACKOFF_SECONDS = [0.5, 2];
/** A longer wait is the queue's job: a consumer that sleeps holds its lease and its slot. */
const MAX_WAIT_SECONDS = 5;
const MIN_SECRET_CHARS = 12;
/** How soon a call asks again while the ledger holds it back for others to be answered. */
const HELD_MS = 200;
const PROBE_BOUND = { ...PROBE_TOKENS, usesHourCache: false };

export interface Metering {
  provider: Provider;
  ledger: CallLedger;
  /** A run that the ledger has admitted. */
  runId: string;
  settings: Pick<Settings, "budget" | "prices" | "jobs">;
  /** The key is a person's own, so trouble with it pauses nobody else. */
  personalKey?: boolean;
  /** Taken out of every request, since a repository may hold one of them by mistake. */
  secrets?: readonly string[];
  signal?: AbortSignal;
  /** Read before each attempt, so that the kill switch or a lowered cap stops a run under way. */
  currentBudget?: () => Promise<Budget>;
}

interface ReservedCall {
  callId: string;
  price: Tariff;
  promptName: string;
  worstCaseMicros: number;
  isProbe?: boolean;
}

function faultOf({ cause, detail, retryAfterSeconds }: CallFailure): Fault {
  if (cause === "invalid") return new Fault("upstream", `Anthropic refused the request: ${detail}`);
  const options = { outage: "model", retryAfterSeconds } as const;
  return new Fault("upstream", `The model call failed: ${detail}`, options);
}

function stillFailing(): Fault {
  const message = "Anthropic's API is failing, so calls wait until it answers again.";
  return new Fault("upstream", message, { outage: "model" });
}

function reportOf(attempt: Attempt, isProbe = false): CallReport | undefined {
  // One person's draft from an unserved region must not make every review wait.
  if (attempt.kind === "failed" && attempt.isRegional) return undefined;
  if (attempt.kind === "failed" && attempt.cause === "transient") return "failing";
  return isProbe ? "probe_answered" : "answered";
}

function throwIfStopped(signal: AbortSignal | undefined): void {
  if (!signal?.aborted) return;
  const options = { retryable: true, cause: signal.reason };
  throw new Fault("upstream", "The model call was stopped before it finished.", options);
}

/** Reserve, call, settle: the only way in which Winnow calls a model. */
export function meteredModel(metering: Metering): Model {
  const { provider, ledger, runId, settings, signal, personalKey, currentBudget } = metering;
  const log = createLog({ run: runId });
  // A short one is a placeholder, and would match the words of the request itself.
  const secrets = (metering.secrets ?? []).filter(({ length }) => length >= MIN_SECRET_CHARS);
  const knownPrompts = new Map<string, number>();
  const inTurn = reservingInTurn<Attempt>();

  async function callAndSettle(
    request: ModelRequest,
    { callId, price, promptName, worstCaseMicros, isProbe }: ReservedCall,
  ): Promise<Attempt> {
    let told: Promise<void> | undefined;
    const attempt = await provider(request, {
      signal,
      onStart() {
        // Settling says the same, so a failure here only holds other calls back for longer.
        told = ledger.answering(callId).catch(() => undefined);
      },
    });
    await told;
    const settlement = settlementOf(attempt, price, worstCaseMicros);
    const report = signal?.aborted ? undefined : reportOf(attempt, isProbe);
    try {
      await ledger.settle(callId, settlement, report);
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

  async function reserve(
    call: Pick<ReservationRequest, "callId" | "worstCaseMicros" | "share" | "isProbe">,
  ): Promise<Reservation> {
    throwIfStopped(signal);
    const budget = (await currentBudget?.()) ?? settings.budget;
    return ledger.reserve({ ...call, runId, budget, retrySeconds: settings.jobs.retry_seconds });
  }

  /** Tests for the end of an outage with a call that costs next to nothing if it is lost too. */
  async function probe(model: string, price: Tariff): Promise<void> {
    const worstCaseMicros = worstCostOf(price, PROBE_BOUND);
    const call = { callId: crypto.randomUUID(), worstCaseMicros, isProbe: true };
    const reservation = await reserve({ ...call, share: 1 });
    if (reservation.kind !== "reserved") throw stillFailing();
    const attempt = await callAndSettle(probeRequest(model), { ...call, price, promptName: "" });
    if (attempt.kind === "failed" && attempt.cause === "transient") throw faultOf(attempt);
  }

  async function paidAttempt(request: ModelRequest, share: number): Promise<Attempt | Refusal> {
    const price = tariffOf(request.model, settings.prices);
    if (!price) return unpriced(request.model);
    const bound = boundCall(request, knownPrompts);

    return inTurn(request.max_tokens, async (output) => {
      const worstCaseMicros = worstCostOf(price, { ...bound, output });
      const call = { callId: crypto.randomUUID(), worstCaseMicros };
      let reservation = await reserve({ ...call, share });
      while (reservation.kind === "held") {
        if (reservation.until === "outage_over") throw stillFailing();
        await (reservation.until === "probed" ? probe(request.model, price) : sleep(HELD_MS));
        reservation = await reserve({ ...call, share });
      }
      if (reservation.kind === "refused") return reservation;
      const reserved = { ...call, price, promptName: bound.promptName };
      return {
        kind: "reserved",
        callAndSettle: () => callAndSettle({ ...request, max_tokens: output }, reserved),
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
