const ENTRY_OVERHEAD_BYTES = 100;

/** File texts by path, within a byte bound. */
export interface TextCache {
  texts: ReadonlyMap<string, string>;
  /** False, and nothing is kept, when the file would pass the bound. */
  add(path: string, text: string): boolean;
}

/** V8 stores a string in one byte a character, or in two if any character needs them. */
function memoryOf(text: string): number {
  return /[\u0100-\uFFFF]/.test(text) ? text.length * 2 : text.length;
}

export function createTextCache(maxBytes: number): TextCache {
  const texts = new Map<string, string>();
  let room = maxBytes;
  return {
    texts,
    add(path, text) {
      if (texts.has(path)) return true;
      const size = memoryOf(path) + memoryOf(text) + ENTRY_OVERHEAD_BYTES;
      if (size > room) return false;
      room -= size;
      texts.set(path, text);
      return true;
    },
  };
}
