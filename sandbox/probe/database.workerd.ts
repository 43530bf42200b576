import { bindings } from "./bindings.workerd.ts";
import type { DatabaseUse } from "./protocol.ts";

type Answer = { meta?: Partial<D1Meta> };
type Transport = (this: unknown, ...request: unknown[]) => Promise<Answer | Answer[]>;

// A session asks D1 over HTTP or over RPC, depending on the compatibility date.
const TRANSPORTS = ["_send", "_queryOrThrow"] as const;

export const databaseUse: DatabaseUse = { queries: 0, rowsRead: 0, rowsWritten: 0 };

/**
 * `raw()` and `first()`, which drizzle reads with, throw D1's row counts away. The counts are
 * therefore taken one level down, in the internal methods that all of D1's sessions share.
 */
export function watchDatabase(): void {
  const sessions: Record<(typeof TRANSPORTS)[number], Transport> = Object.getPrototypeOf(
    bindings.DB.withSession(),
  );
  for (const name of TRANSPORTS) {
    const transport = sessions[name];
    sessions[name] = async function (...request) {
      const answer = await transport.apply(this, request);
      for (const { meta } of [answer].flat()) {
        databaseUse.queries += 1;
        databaseUse.rowsRead += meta?.rows_read ?? 0;
        databaseUse.rowsWritten += meta?.rows_written ?? 0;
      }
      return answer;
    };
  }
}
