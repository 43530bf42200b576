const TABLE_SIZE = 1 << 16;
const LINE_FEED = 10;

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[\w$]/.test(String.fromCharCode(byte))),
);

export interface Occurrence {
  word: string;
  line: number;
  /** Where the word and its line begin, in bytes. */
  start: number;
  lineStart: number;
}

function nextHash(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + byte) | 0;
}

/**
 * Finds any of many ASCII words, whole, in one walk over a file's bytes. It decodes nothing, since
 * a string for each file of a large repository leaves garbage faster than V8 collects it.
 */
export function wordFinder(
  words: Iterable<string>,
): (bytes: Uint8Array, onFound: (occurrence: Occurrence) => void) => void {
  const byHash = Map.groupBy(words, (word) => Buffer.from(word).reduce(nextHash, 0));
  const mayMatch = new Uint8Array(TABLE_SIZE);
  for (const hash of byHash.keys()) mayMatch[hash & (TABLE_SIZE - 1)] = 1;

  function wordAt(bytes: Uint8Array, start: number, end: number, hash: number): string | undefined {
    return byHash.get(hash)?.find((word) => {
      let same = 0;
      while (same < word.length && word.charCodeAt(same) === bytes[start + same]) same += 1;
      return same === word.length && same === end - start;
    });
  }

  return (bytes, onFound) => {
    let [hash, start, line, lineStart] = [0, 0, 1, 0];
    for (let at = 0; at <= bytes.length; at += 1) {
      const byte = at < bytes.length ? (bytes[at] ?? 0) : 0;
      if (IS_WORD_BYTE[byte]) {
        hash = nextHash(hash, byte);
        continue;
      }
      const word = mayMatch[hash & (TABLE_SIZE - 1)] ? wordAt(bytes, start, at, hash) : undefined;
      if (word) onFound({ word, line, start, lineStart });
      hash = 0;
      start = at + 1;
      if (byte !== LINE_FEED) continue;
      line += 1;
      lineStart = start;
    }
  };
}
