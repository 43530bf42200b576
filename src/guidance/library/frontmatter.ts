/** Null unless the text, with LF line ends, opens with a block between two lines of `---`. */
export function splitFrontmatter(text: string): { yaml: string; body: string } | null {
  const opening = /^---[ \t]*(?=\n)/.exec(text);
  if (!opening) return null;
  const rest = text.slice(opening[0].length);
  const closing = /\n(?:---|\.\.\.)[ \t]*(?:\n|$)/.exec(rest);
  if (!closing) return null;
  const body = rest.slice(closing.index + closing[0].length).trim();
  return { yaml: rest.slice(0, closing.index), body };
}
