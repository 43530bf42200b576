/** GitHub refuses a body of over 65,536 characters. The rest is room for the marker. */
export const MAX_BODY_LENGTH = 65_000;
/** Kept free in a review that carries its state, since a later round may replace that. */
export const MAX_STATE_LENGTH = 28_000;

/** The leading items whose lengths, each with a separator of two, fit in `room`. */
export function takeFitting<Item>(
  items: readonly Item[],
  room: number,
  render: (item: Item) => string,
): string[] {
  const taken: string[] = [];
  let left = room;
  for (const item of items) {
    const text = render(item);
    left -= text.length + 2;
    if (left < 0) break;
    taken.push(text);
  }
  return taken;
}

export function paragraphs(...parts: (string | null)[]): string {
  return parts.filter(Boolean).join("\n\n");
}
