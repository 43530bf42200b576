const TABLE_SIZE = 1 << 16;
const LINE_FEED = 10;

const IS_WORD_BYTE = Uint8Array.from({ length: 256 }, (_, byte) =>
  Number(byte > 127 || /[\w$]/.test(String.fromCharCode(byte))),
);

/** `start` and `lineStart` are where the word and its line begin, in bytes. */
type OnFound = (word: string, line: number, start: number, lineStart: number) => void;

/** Thirty bits, which V8 holds without allocating. */
function nextHash(hash: number, byte: number): number {
  return (Math.imul(hash, 31) + byte) & 0x3f_ff_ff_ff;
}

function isAt(word: string, bytes: Uint8Array, start: number, end: number): boolean {
  let same = 0;
  while (same < word.length && word.charCodeAt(same) === bytes[start + same]) same += 1;
  return same === word.length && same === end - start;
}

/**
 * Finds any of many ASCII words, whole, in one walk over a file's bytes. It allocates nothing, since
 * a string for each file, or an object for each match, leaves garbage faster than V8 collects it.
 */
export function wordFinder(words: Iterable<string>): (bytes: Uint8Array, onFound: OnFound) => void {
  const byHash = Map.groupBy(words, (word) => Buffer.from(word).reduce(nextHash, 0));
  const mayMatch = new Uint8Array(TABLE_SIZE);
  for (const hash of byHash.keys()) mayMatch[hash & (TABLE_SIZE - 1)] = 1;

  function wordAt(bytes: Uint8Array, start: number, end: number, hash: number): string | null {
    const alike = byHash.get(hash);
    for (let index = 0; alike && index < alike.length; index += 1) {
      const word = alike[index] ?? "";
      if (isAt(word, bytes, start, end)) return word;
    }
    return null;
  }

  return (bytes, onFound) => {
    let [hash, start, line, lineStart] = [0, 0, 1, 0];
    for (let at = 0; at <= bytes.length; at += 1) {
      const byte = at < bytes.length ? (bytes[at] ?? 0) : 0;
      if (IS_WORD_BYTE[byte]) {
        hash = nextHash(hash, byte);
        continue;
      }
      const word = mayMatch[hash & (TABLE_SIZE - 1)] ? wordAt(bytes, start, at, hash) : null;
      if (word) onFound(word, line, start, lineStart);
      hash = 0;
      start = at + 1;
      if (byte !== LINE_FEED) continue;
      line += 1;
      lineStart = start;
    }
  };
}
