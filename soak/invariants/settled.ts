import { type Evidence, type LedgerCall, readLedgerCalls } from "../evidence.ts";

function open(calls: readonly LedgerCall[]): LedgerCall[] {
  return calls.filter(({ cost }) => cost === null);
}

/**
 * A run settles its own calls, even after a kill. A draft that was killed has nobody to do that but
 * the ledger's alarm, 20 minutes later, so the alarm is rung early for as long as it is set.
 */
export async function settled({ world, start, ledgerCalls }: Evidence): Promise<string[]> {
  const wasKilled = world.kills.length > start.kills;
  let left = open(ledgerCalls).filter(
    ({ kind }) => !wasKilled || kind === "review" || kind === "describe",
  );
  if (left.length === 0 && open(ledgerCalls).length > 0) {
    for (let rings = 0; rings <= open(ledgerCalls).length; rings += 1) {
      await world.sandbox.worker.probe("ringLedgerAlarm");
    }
    left = open(await readLedgerCalls(world));
  }
  return left.map(({ id, kind, runId }) => `Call ${id} of ${kind} ${runId} is still reserved.`);
}
