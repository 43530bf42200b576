/** As much of a Markdown syntax tree as is needed here. */
interface Node {
  type: string;
  value?: string;
  children?: Node[];
  position?: { start: { offset?: number }; end: { offset?: number } };
}

const OPENS_MARKUP = /^$|[\s("'[*_~>|—–]|[^\0-\x7F]/;
const CLOSES_MARKUP = /^$|[\s)"'\].,;:!?*_~|<—–-]|[^\0-\x7F]/;
/** A regular expression or a Windows path, in which a backslash is no Markdown escape. */
const BACKSLASHED = /\\[a-z]|[a-vx-z]\\\./i;

/** Whether the parser took code for emphasis: `__init__`, `a*b + c*d`, a glob or a home folder. */
function isAccident(node: Node, source: string, start: number, end: number): boolean {
  const written = source.slice(start, end);
  if (written.startsWith("_") || (node.type === "delete" && !written.startsWith("~~"))) return true;
  if (/^\*+[./]|\/\*+$/.test(written)) return true;
  return !OPENS_MARKUP.test(source.charAt(start - 1)) || !CLOSES_MARKUP.test(source.charAt(end));
}

function withBackslashes(value: string, written: string): Node[] {
  const nodes: Node[] = [];
  let rest = value;
  for (const word of written.split(/\s+/).filter((each) => BACKSLASHED.test(each))) {
    const parsed = word.replace(/\\([!-/:-@[-`{-~])/g, "$1");
    const at = rest.indexOf(parsed);
    if (at === -1) continue;
    nodes.push({ type: "text", value: rest.slice(0, at) }, { type: "inlineCode", value: word });
    rest = rest.slice(at + parsed.length);
  }
  return [...nodes, { type: "text", value: rest }];
}

function literalOf(node: Node, source: string): Node[] {
  const start = node.position?.start.offset ?? 0;
  const end = node.position?.end.offset ?? 0;
  const written = source.slice(start, end);
  if (node.type === "text") return withBackslashes(node.value ?? "", written);
  // `handlers[kind](event)` is a call.
  if (node.type === "link" && /^[\w\])]\[[^]*\]\([^:]*\)$/.test(source.slice(start - 1, end))) {
    return [{ type: "text", value: written }];
  }
  keepCodeLiteral(node, source);
  const isMarkup = node.type === "emphasis" || node.type === "strong" || node.type === "delete";
  if (!isMarkup || !isAccident(node, source, start, end)) return [node];
  const isDouble = node.type === "strong" || written.startsWith("~~");
  const mark = (): Node => ({ type: "text", value: written.slice(0, isDouble ? 2 : 1) });
  return [mark(), ...(node.children ?? []), mark()];
}

/**
 * Puts back the characters that Markdown took from code which was written without backticks.
 * It changes the tree of `source` in place. Posts and the dashboard share it, so both read alike.
 */
export function keepCodeLiteral(tree: Node, source: string): void {
  if (tree.children) tree.children = tree.children.flatMap((node) => literalOf(node, source));
}
