/**
 * Works on up to `limit` items at once, starting them in order. After a failure it starts no more,
 * and throws only once the others have ended, so that no work goes on behind the caller's back.
 */
export async function sideBySide<Item, Result>(
  items: readonly Item[],
  limit: number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const waiting = items.entries();
  const results: Result[] = [];
  const errors: unknown[] = [];

  async function takeTurns(): Promise<void> {
    for (const [index, item] of waiting) {
      if (errors.length > 0) return;
      try {
        results[index] = await work(item, index);
      } catch (error) {
        errors.push(error);
      }
    }
  }

  await Promise.all(Array.from({ length: Math.min(limit, items.length) }, takeTurns));
  if (errors.length > 0) throw errors[0];
  return results;
}
