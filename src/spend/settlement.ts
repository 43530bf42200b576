import { z } from "zod";

import type { Attempt } from "../model/provider.ts";
import type { Settlement } from "./ledger.ts";
import { costOf, type Tariff } from "./prices.ts";

const tokens = z.int().min(0);

/** Checked, because a gateway stands in the way and may drop it: no usage is not free usage. */
const ReportedUsage = z.object({
  input_tokens: tokens,
  output_tokens: tokens,
  cache_creation_input_tokens: tokens.nullish(),
  cache_read_input_tokens: tokens.nullish(),
  cache_creation: z.object({ ephemeral_1h_input_tokens: tokens }).nullish(),
});

export function settlementOf(attempt: Attempt, price: Tariff, worstCaseMicros: number): Settlement {
  if (attempt.kind === "failed" && !attempt.mayBeBilled) return { kind: "unbilled" };
  const reported = attempt.kind === "failed" ? attempt.usage : attempt.message.usage;
  const { data } = ReportedUsage.safeParse(reported);
  if (!data) return { kind: "unknown" };
  const usage = {
    input: data.input_tokens,
    output: data.output_tokens,
    cacheWrite: data.cache_creation_input_tokens ?? 0,
    cacheRead: data.cache_read_input_tokens ?? 0,
  };
  const hourWrites = data.cache_creation?.ephemeral_1h_input_tokens;
  const costMicros = costOf(price, usage, hourWrites);
  // A failed call's usage is only a bound, and its reservation may be the closer one.
  if (attempt.kind === "failed" && costMicros > worstCaseMicros) return { kind: "unknown" };
  return { kind: "reported", usage, costMicros };
}
