import { Fault } from "./fault.ts";

/** Each lost attempt means that another writer won, so this many can race and all succeed. */
const MAX_ATTEMPTS = 30;
const MAX_PAUSE_MS = 40;

/** True if a batch failed because another had inserted the same key of `table` first. */
export function isKeyTaken(error: unknown, table: string): boolean {
  if (!(error instanceof Error)) return false;
  const isThis = error.message.includes(`UNIQUE constraint failed: ${table}.`);
  return isThis || isKeyTaken(error.cause, table);
}

/** Repeats a read and write until no other writer came between them, which `attempt` says by null. */
export async function untilUncontended<Result>(
  attempt: () => Promise<Result | null>,
): Promise<Result> {
  for (let tries = 0; tries < MAX_ATTEMPTS; tries += 1) {
    const result = await attempt();
    if (result !== null) return result;
    await new Promise((resolve) => setTimeout(resolve, Math.random() * MAX_PAUSE_MS));
  }
  throw new Fault("conflict", "Too many others are saving this at once. Try again.", {
    retryable: true,
  });
}
