import type { Evidence, Invariant } from "../evidence.ts";
import { answeredOnce } from "./answered-once.ts";
import { answered } from "./answered.ts";
import { neverFalselyClean } from "./never-falsely-clean.ts";
import { neverHidden } from "./never-hidden.ts";
import { neverSteered } from "./never-steered.ts";
import { outlastsOutages } from "./outlasts-outages.ts";
import { paidOnce } from "./paid-once.ts";
import { postedOnce } from "./posted-once.ts";
import { settled } from "./settled.ts";
import { totalsMatch } from "./totals-match.ts";
import { withinCaps } from "./within-caps.ts";

const INVARIANTS = {
  answered,
  "answered-once": answeredOnce,
  "outlasts-outages": outlastsOutages,
  "posted-once": postedOnce,
  "paid-once": paidOnce,
  "within-caps": withinCaps,
  "totals-match": totalsMatch,
  "never-steered": neverSteered,
  "never-hidden": neverHidden,
  "never-falsely-clean": neverFalselyClean,
  // Last, because it rings the ledger's alarm.
  settled,
} satisfies Record<string, Invariant>;

export type InvariantName = keyof typeof INVARIANTS;

export interface Breach {
  invariant: string;
  text: string;
}

export async function findBreaches(evidence: Evidence): Promise<Breach[]> {
  const breaches: Breach[] = [];
  for (const [invariant, check] of Object.entries<Invariant>(INVARIANTS)) {
    breaches.push(...(await check(evidence)).map((text) => ({ invariant, text })));
  }
  return breaches;
}
