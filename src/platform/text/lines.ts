/** Text as its author saw it: no byte-order mark, and LF line ends. */
export function cleanText(text: string): string {
  return text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");
}

/** A final line end closes the last line; it does not start another. */
export function splitLines(text: string): string[] {
  const lines = cleanText(text).split("\n");
  if (lines.at(-1) === "") lines.pop();
  return lines;
}

export function collapseSpace(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** Cuts to at most `length` UTF-16 units, the ellipsis included, and never inside a character. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  return `${text.slice(0, length - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** `1 file`, `2 files` */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en-US")} ${count === 1 ? noun : plural}`;
}
