import type { ModelCall } from "../../sandbox/model/server.ts";
import { type Evidence, type LedgerCall, ledgerRows, sumOf } from "../evidence.ts";
import { PRICE, RUN_CAP_USD, RUNS_PER_PULL } from "../world.ts";

export const MICROS = 1_000_000;

/** What the provider would charge, in micro-dollars. */
export function billFor({ usage }: ModelCall): number {
  if (!usage) return 0;
  return (
    usage.input_tokens * PRICE.input +
    usage.output_tokens * PRICE.output +
    usage.cache_creation_input_tokens * PRICE.cache_write +
    usage.cache_read_input_tokens * PRICE.cache_read
  );
}

function dayOf({ reservedAt }: LedgerCall): string {
  return new Date(reservedAt).toISOString().slice(0, 10);
}

function monthOf(call: LedgerCall): string {
  return dayOf(call).slice(0, 7);
}

/** A call never settles above its worst case, so earlier calls held at least their final cost. */
function overdrafts(
  { ledgerCalls, start }: Evidence,
  setting: string,
  cap: number,
  accountOf: (call: LedgerCall) => string,
): string[] {
  return [...Map.groupBy(ledgerCalls, accountOf)].flatMap(([account, calls]) => {
    const over = calls.find((call) => {
      if (call.reservedAt < start.at) return false;
      const earlier = calls.filter(({ reservedAt }) => reservedAt < call.reservedAt);
      return sumOf(earlier, ({ cost }) => cost) + call.worstCase > cap;
    });
    const spent = sumOf(calls, ({ cost }) => cost);
    const hasSpent = calls.some(({ reservedAt }) => reservedAt >= start.at);
    if (hasSpent && spent > cap) return [`${account} spent ${spent} µ$, and ${setting} is ${cap}.`];
    return over
      ? [`${account}: call ${over.id} could have passed ${setting}, and was let through.`]
      : [];
  });
}

/** The provider's bill is within the ledger, and the ledger within every cap. */
export async function withinCaps(evidence: Evidence): Promise<string[]> {
  const { world, start, ledgerCalls, modelCalls } = evidence;
  const { caps } = start;
  const billed = sumOf(modelCalls.slice(start.modelCalls), billFor);
  const recent = ledgerCalls.filter(({ reservedAt }) => reservedAt >= start.at);
  const booked = sumOf(recent, ({ cost, worstCase }) => cost ?? worstCase);
  const sent = modelCalls.length - start.modelCalls;
  const crowded = await ledgerRows<{ repositoryId: number; pullNumber: number }>(
    world,
    `select repositoryId, pullNumber from runs where kind in ('review', 'describe', 'ask') and calls > 0
     group by 1, 2 having count(*) > ${RUNS_PER_PULL}`,
  );
  return [
    ...(billed > booked ? [`The model billed ${billed} µ$, and the ledger holds ${booked}.`] : []),
    ...(sent > recent.length ? [`${sent} calls were sent, and ${recent.length} reserved.`] : []),
    ...recent
      .filter(({ cost, worstCase }) => (cost ?? 0) > worstCase)
      .map(({ id }) => `Call ${id} cost more than was reserved for it.`),
    ...overdrafts(evidence, "run_usd", RUN_CAP_USD * MICROS, ({ runId }) => `Run ${runId}`),
    ...overdrafts(evidence, "daily_usd", caps.daily_usd, dayOf),
    ...overdrafts(evidence, "monthly_usd", caps.monthly_usd, monthOf),
    ...overdrafts(
      evidence,
      "repository_monthly_usd",
      caps.repository_monthly_usd,
      (call) => `Repository ${call.repositoryId} in ${monthOf(call)}`,
    ),
    ...crowded.map(
      ({ repositoryId, pullNumber }) =>
        `${repositoryId}/${pullNumber} had over ${RUNS_PER_PULL} runs.`,
    ),
  ];
}
