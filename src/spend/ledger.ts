import type { TokenUsage } from "../contract/run-output.ts";
import type { Settings } from "../contract/settings.ts";
import type { ProviderPause, SpendKind } from "../contract/spend.ts";
import type { Effort } from "../contract/vocabulary.ts";

export type Budget = Settings["budget"];

export interface Refusal {
  kind: "refused";
  /** `budget.daily_usd`, `prices`, `ANTHROPIC_API_KEY`… */
  setting: string;
  /** One sentence that names the setting. */
  reason: string;
}

export interface AdmissionRequest {
  runId: string;
  kind: SpendKind;
  repositoryId: number | null;
  pullNumber: number | null;
  askedByPerson: boolean;
  /** The models that the run is sure to call, the main one first. */
  models: string[];
  effort: Effort;
  reviewableLines: number;
  /** So that a refusal can say what would be enough. A reservation is far above the estimate. */
  firstCall?: { promptBytes: number; share: number };
  /** The head that an incremental round starts from. */
  reviewedSince: string | null;
  settings: Pick<Settings, "budget" | "prices">;
  /** Paid with a person's own key, so a pause of the install's key does not apply. */
  personalKey?: boolean;
}

interface Admitted {
  kind: "admitted";
  /** Lower than was asked for, if only that fits under `budget.run_usd`. */
  effort: Effort;
  estimateMicros: number;
  /** When the run's ledger row was made. */
  at: number;
}

export type Admission = Admitted | Refusal;

export interface ReservationRequest {
  runId: string;
  /** One for each attempt. */
  callId: string;
  worstCaseMicros: number;
  /** The fraction of the run's cap that may be in use once this call is reserved. */
  share: number;
  budget: Budget;
  /** `jobs.retry_seconds`, which spaces the tries during an outage. */
  retrySeconds?: number;
  /** A call of a few tokens that only tests whether an outage is over. */
  isProbe?: boolean;
}

/** The call may go later. */
export interface HeldBack {
  kind: "held";
  until: "others_answered" | "probed" | "outage_over";
}

export type Reservation = { kind: "reserved" } | HeldBack | Refusal;

/** What a call showed of the provider's health. */
export type CallReport = "answered" | "probe_answered" | "failing";

export type Settlement =
  | { kind: "reported"; costMicros: number; usage: TokenUsage }
  /** The provider turned the request away. */
  | { kind: "unbilled" }
  | { kind: "unknown" };

export interface RunSpend {
  costMicros: number;
  usage: TokenUsage;
}

/** What a metered model needs of a ledger. Repeating a call changes nothing. */
export interface CallLedger {
  reserve(request: ReservationRequest): Promise<Reservation>;
  /** The call's answer has begun to arrive. */
  answering(callId: string): Promise<void>;
  settle(callId: string, settlement: Settlement, report?: CallReport): Promise<void>;
  pause(cause: ProviderPause["cause"]): Promise<void>;
}

export const NO_USAGE: TokenUsage = { input: 0, output: 0, cacheWrite: 0, cacheRead: 0 };

export function chargeOf(settlement: Settlement, worstCaseMicros: number): RunSpend {
  if (settlement.kind === "reported") return settlement;
  return { costMicros: settlement.kind === "unknown" ? worstCaseMicros : 0, usage: NO_USAGE };
}
