// Stands in for minutes of waiting. Moving the whole clock would not do, since an alarm that is
// already set keeps its real delay.
import type { State } from "../../src/pulls/transition.ts";

const started = new Set<string>();

/**
 * A lease found when an object first starts in this process has a dead holder. It runs out now, and
 * the alarm that waited for that comes due. A short lease would also run out under a living holder.
 */
export async function lapseInheritedLease({ id, storage }: DurableObjectState): Promise<void> {
  if (started.has(id.toString())) return;
  started.add(id.toString());
  const state = storage.kv.get<State>("state");
  if (!state?.lease) return;
  storage.kv.put("state", { ...state, lease: { ...state.lease, expiresAt: 0 } });
  if ((await storage.getAlarm()) !== null) await storage.setAlarm(Date.now());
}

/** The clock reads `time` until `work` first awaits, so no other request sees it. */
export function asIfAt<Result>(time: number, work: () => Result): Result {
  const now = Date.now.bind(Date);
  Date.now = () => time;
  try {
    return work();
  } finally {
    Date.now = now;
  }
}
