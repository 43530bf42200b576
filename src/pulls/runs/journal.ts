import type { Journal } from "../../engine/input.ts";

export const JOURNALS = "journals/";

export interface RunJournal extends Journal {
  /** Undefined if nothing is stored under `key`. */
  read<Entry>(key: string): Promise<Entry | undefined>;
  keys(): string[];
}

async function storedKeys(bucket: R2Bucket, prefix: string): Promise<Set<string>> {
  const keys = new Set<string>();
  let cursor: string | undefined;
  do {
    const page = await bucket.list({ prefix, cursor });
    for (const { key } of page.objects) keys.add(key.slice(prefix.length));
    cursor = page.truncated ? page.cursor : undefined;
  } while (cursor);
  return keys;
}

/** Entries never change once written, so a resumed run sees what the first attempt saw. */
export async function openJournal(
  bucket: R2Bucket,
  runId: string,
  onWrite?: () => Promise<void>,
): Promise<RunJournal> {
  const prefix = `${JOURNALS}${runId}/`;
  const keys = await storedKeys(bucket, prefix);

  async function read<Entry>(key: string): Promise<Entry | undefined> {
    return keys.has(key) ? (await bucket.get(prefix + key))?.json<Entry>() : undefined;
  }

  async function once<Result>(key: string, work: () => Promise<Result>): Promise<Result> {
    const stored = await read<Result>(key);
    if (stored !== undefined) return stored;
    const result = await work();
    const written = await bucket.put(prefix + key, JSON.stringify(result), {
      onlyIf: { etagDoesNotMatch: "*" },
    });
    keys.add(key);
    await onWrite?.();
    // A consumer that outlived its lease wrote first, and later entries may build on its answer.
    return written ? result : ((await read<Result>(key)) ?? result);
  }

  return { read, once, keys: () => [...keys] };
}
