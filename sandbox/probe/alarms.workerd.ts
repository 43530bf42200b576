// A PullRequest object has an alarm set exactly while it has work outstanding.
import { noteActivity, whileRunning } from "./activity.workerd.ts";
import { bindings } from "./bindings.workerd.ts";
import { lapseInheritedLease } from "./time.workerd.ts";

/** What the probe's subclass adds to the object. */
export interface ProbedObject {
  probeWake(): void;
  probeDeleteAlarm(): Promise<void>;
  probeEntries(): Record<string, unknown>;
}

const alarms = new Map<string, { name: string | undefined; at: number }>();

function note(id: DurableObjectId, at: number): void {
  noteActivity();
  alarms.set(id.toString(), { name: id.name, at });
}

function objectOf(id: string, name: string | undefined): ProbedObject {
  const namespace = bindings.PULL_REQUESTS;
  // By name where there is one: an object first reached by id would not know its own name.
  const objectId = name === undefined ? namespace.idFromString(id) : namespace.idFromName(name);
  // main.workerd.ts exports the subclass in the place of the Worker's own class.
  return namespace.get(objectId) as unknown as ProbedObject;
}

export function watchAlarm(state: DurableObjectState): void {
  const { id, storage } = state;
  const setAlarm = storage.setAlarm.bind(storage);
  storage.setAlarm = (time, options) => {
    note(id, Number(time));
    return setAlarm(time, options);
  };
  for (const method of ["deleteAlarm", "deleteAll"] as const) {
    const remove = storage[method].bind(storage);
    storage[method] = (options) => {
      alarms.delete(id.toString());
      return remove(options);
    };
  }
  void state.blockConcurrencyWhile(async () => {
    if (bindings.PROBE_LAPSE_LEASES) await lapseInheritedLease(state);
    const at = await storage.getAlarm();
    if (at !== null) note(id, at);
    await bindings.PROBE_OBJECTS.put(id.toString(), "", { metadata: { name: id.name } });
  });
}

export async function runAlarm(id: DurableObjectId, handler: () => unknown): Promise<void> {
  alarms.delete(id.toString());
  await whileRunning(`the alarm of PullRequest ${id.name ?? id.toString()}`, async () => {
    try {
      await handler();
    } catch (error) {
      // workerd runs a failed alarm again.
      if (!alarms.has(id.toString())) note(id, Date.now());
      throw error;
    }
  });
}

/** Every object that has existed, with its name. */
export async function knownObjects(cursor?: string): Promise<[string, ProbedObject][]> {
  const page = await bindings.PROBE_OBJECTS.list<{ name?: string }>({ cursor });
  const objects = page.keys.map(({ name: id, metadata }): [string, ProbedObject] => [
    metadata?.name ?? id,
    objectOf(id, metadata?.name),
  ]);
  return page.list_complete ? objects : [...objects, ...(await knownObjects(page.cursor))];
}

export async function recallAlarms(): Promise<void> {
  await Promise.all((await knownObjects()).map(async ([, object]) => object.probeWake()));
}

export async function deleteAlarms(): Promise<void> {
  await Promise.all([...alarms].map(([id, { name }]) => objectOf(id, name).probeDeleteAlarm()));
}

export function pendingAlarms(dueBy: number): string[] {
  return [...alarms]
    .filter(([, { at }]) => at <= dueBy)
    .map(([id, { name, at }]) => {
      const dueIn = Math.ceil((at - Date.now()) / 1000);
      return `PullRequest ${name ?? id} has an alarm due in ${dueIn} s`;
    });
}
