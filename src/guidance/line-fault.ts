import { Fault } from "../platform/fault.ts";

/** Refuses a document that does not parse. */
export function lineFault(line: number, reason: string): Fault {
  return new Fault("invalid", `Line ${line}: ${reason}. Nothing was changed.`);
}
