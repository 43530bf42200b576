import { createHash } from "node:crypto";

/** A short, stable name for some content. 80 bits: for identity, not for secrets. */
export function digest(...parts: string[]): string {
  return createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 20);
}
