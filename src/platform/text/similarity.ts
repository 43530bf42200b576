/** How many words two sets have in common. */
export function sharedWords(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared += 1;
  return shared;
}

/** The share of the shorter set's words that the other has too; 0 when either is empty. */
export function overlap(a: ReadonlySet<string>, b: ReadonlySet<string>): number {
  const shorter = Math.min(a.size, b.size);
  return shorter === 0 ? 0 : sharedWords(a, b) / shorter;
}

/** Whether they have at least two words in common, and that `share` of the shorter one's. */
export function shareWords(a: ReadonlySet<string>, b: ReadonlySet<string>, share = 0.5): boolean {
  return sharedWords(a, b) >= 2 && overlap(a, b) >= share;
}
