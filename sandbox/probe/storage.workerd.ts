// Reads what the Worker stored, past all of the Worker's own code.
import { knownObjects } from "./alarms.workerd.ts";
import { bindings } from "./bindings.workerd.ts";

/** What the probe's subclass adds to the ledger. */
export interface ProbedLedger {
  probeRows(query: string): unknown[];
  probeRingAlarm(): Promise<boolean>;
}

export function ledger(): ProbedLedger {
  // main.workerd.ts exports the subclass in the place of the Worker's own class.
  return bindings.SPEND_LEDGER.getByName("install") as unknown as ProbedLedger;
}

export async function pullObjects(): Promise<Record<string, Record<string, unknown>>> {
  const stored: Record<string, Record<string, unknown>> = {};
  for (const [name, object] of await knownObjects()) {
    stored[name] = await Promise.resolve(object.probeEntries());
  }
  return stored;
}

export async function objectTexts(prefixes: string[], part: string): Promise<string[]> {
  const texts: string[] = [];
  for (const prefix of prefixes) {
    const { objects, truncated } = await bindings.BUCKET.list({ prefix });
    if (truncated) throw new Error(`More than one page of objects is under ${prefix}.`);
    for (const { key } of objects.filter(({ key }) => key.includes(part))) {
      const object = await bindings.BUCKET.get(key);
      if (object) texts.push(await object.text());
    }
  }
  return texts;
}
