import type { BlockContent, Link, Nodes, PhrasingContent, Root, RootContent } from "mdast";
import { toString } from "mdast-util-to-string";

import { keepCodeLiteral } from "../../contract/code-in-prose.ts";
import { redact } from "../../platform/text/redact.ts";
import { scrub, scrubCode } from "./scrub.ts";

export interface SanitiseOptions {
  secrets: readonly string[];
  /** The repository's address. Links may stay on its host; with null, none is kept. */
  webUrl: string | null;
  /** Whether a signed-in person typed this link, mention or fence, which then stays live. */
  isOwn?: (text: string) => boolean;
  /** The text goes in a comment on which GitHub can apply a suggestion. */
  takesSuggestion?: boolean;
}

interface Context extends SanitiseOptions {
  source: string;
  depth: number;
}

/** Deeper markup is flattened, which bounds the recursion here and in the serialiser. */
const MAX_DEPTH = 12;
/** What GitHub or a bot would act on: a mention, address, issue reference, link or command. */
const LIVE_WORD = /@[\w.+-]|#\d|\bgh-\d|:\/\/|www\.|^\/[a-z]/i;
const COMMAND = /^\/[a-z]/i;
/** Such as `__init__.py`, which would be a row of escapes in the post's source. */
const UNDERSCORED_NAME = /(?<![a-z\d_])__[a-z\d]/i;
/** Fences that GitHub turns into something other than code. */
const ACTIVE_FENCE = /^(?:suggestion|mermaid|math|geojson|topojson|stl)/i;
/** Linking to one of these leaves a reference on its timeline. */
const ISSUE_PATH = /\/(?:issues|pulls?|discussions)\/+\d/i;

function sourceOf(node: Nodes, { source }: Context): string {
  return source.slice(node.position?.start.offset, node.position?.end.offset);
}

function text(value: string): PhrasingContent {
  return { type: "text", value };
}

function code(value: string): PhrasingContent {
  return { type: "inlineCode", value: value.replace(/\s/g, " ") };
}

function isSafeLink(address: string, { webUrl, secrets, isOwn }: Context): boolean {
  const url = URL.parse(address);
  if (url && /^https?:\/\//.test(address) && isOwn?.(address)) return true;
  if (!url || !webUrl || !address.startsWith(`${new URL(webUrl).origin}/`)) return false;
  const decoded = address.replace(/%([\da-f]{2})/gi, (_, hex: string) =>
    String.fromCharCode(Number.parseInt(hex, 16)),
  );
  // Only the plainest addresses, which every parser reads alike and none has to resolve.
  if (url.href !== address || !/^[\w%+,./:=?#&~@-]+$/.test(address)) return false;
  return !ISSUE_PATH.test(decoded) && redact(decoded, secrets) === decoded;
}

/** GitHub acts on nothing in a code span, and the reader still sees the word. */
function quoteLiveWords(value: string, { isOwn }: Context): PhrasingContent[] {
  return value.split(/(\s+)/).flatMap((word) => {
    if (!LIVE_WORD.test(word) && !UNDERSCORED_NAME.test(word)) return [text(word)];
    const start = /^[("']{0,3}/.exec(word)?.[0].length ?? 0;
    const end = word.length - (/[)"'.,;:!?]{1,3}$/.exec(word)?.[0].length ?? 0);
    const core = word.slice(start, end);
    const staysLive = LIVE_WORD.test(core) && !COMMAND.test(core) && isOwn?.(core);
    if (staysLive) return [text(word)];
    return [text(word.slice(0, start)), code(core), text(word.slice(end))];
  });
}

/** Two texts could spell a mention between them, and two code spans would merge their fences. */
function joinNeighbours(nodes: PhrasingContent[]): PhrasingContent[] {
  const joined: PhrasingContent[] = [];
  for (const node of nodes) {
    const last = joined.at(-1);
    if (!("value" in node)) joined.push(node);
    else if (last?.type === node.type && "value" in last) last.value += node.value;
    else if (node.value !== "") joined.push({ ...node });
  }
  return joined;
}

function disarmLink(link: Link, context: Context): PhrasingContent[] {
  const label = toString(link);
  // A bare address, to which the parser may have added a scheme.
  const isBare = ["", "http://", "mailto:"].some((scheme) => link.url === scheme + label);
  if (isSafeLink(link.url, context)) {
    const children = isBare ? [code(label)] : disarmPhrasing(link.children, context);
    return [{ type: "link", url: link.url, children }];
  }
  if (isBare) return [code(label)];
  const address = link.url === "" ? [] : [text(" ("), code(link.url), text(")")];
  return [...disarmPhrasing(link.children, context), ...address];
}

function disarmPhrase(node: PhrasingContent, context: Context): PhrasingContent[] {
  if (context.depth > MAX_DEPTH) return [text(toString(node))];
  switch (node.type) {
    case "text":
    case "break":
      return [node];
    case "inlineCode":
    case "html":
      return [code(node.value)];
    case "emphasis":
    case "strong":
    case "delete":
      return [{ type: node.type, children: disarmPhrasing(node.children, context) }];
    case "link":
      return disarmLink(node, context);
    case "image":
    case "imageReference":
      return [text(node.alt ? `(image: ${node.alt})` : "(image)")];
    default:
      return [text(sourceOf(node, context))];
  }
}

function disarmPhrasing(nodes: PhrasingContent[], outer: Context): PhrasingContent[] {
  const context = { ...outer, depth: outer.depth + 1 };
  const phrases = joinNeighbours(nodes.flatMap((node) => disarmPhrase(node, context)));
  return joinNeighbours(
    phrases.flatMap((node) =>
      // Scrubbed again, as the parser has decoded entities and escapes.
      node.type === "text" ? quoteLiveWords(scrub(node.value, context.secrets), context) : [node],
    ),
  );
}

function isOwnSuggestion(value: string, { isOwn, takesSuggestion, secrets }: Context): boolean {
  const isUnaltered = scrubCode(value, secrets) === value;
  return takesSuggestion === true && isUnaltered && isOwn?.(`suggestion\n${value}`) === true;
}

function disarmBlock(node: RootContent, outer: Context): BlockContent {
  const context = { ...outer, depth: outer.depth + 1 };
  const blocks = (nodes: RootContent[]): BlockContent[] =>
    nodes.map((child) => disarmBlock(child, context));
  const verbatim = (value: string, lang: string | null = null): BlockContent => ({
    type: "code",
    lang,
    value: scrubCode(value, context.secrets),
  });

  if (node.type === "code") {
    const lang = node.lang ?? "";
    if (lang === "suggestion" && isOwnSuggestion(node.value, context)) return node;
    return verbatim(node.value, /^[\w+#-]+$/.test(lang) && !ACTIVE_FENCE.test(lang) ? lang : null);
  }
  if (context.depth > MAX_DEPTH) return verbatim(toString(node));
  switch (node.type) {
    case "paragraph":
      return { type: "paragraph", children: disarmPhrasing(node.children, context) };
    case "heading": {
      // Only the post's own frame has headings, so no field can pose as a section of it.
      const children = node.children.flatMap((child) =>
        child.type === "strong" ? child.children : [child],
      );
      const bold: PhrasingContent[] = children.length > 0 ? [{ type: "strong", children }] : [];
      return { type: "paragraph", children: disarmPhrasing(bold, context) };
    }
    case "thematicBreak":
      return node;
    case "blockquote":
      return { ...node, children: blocks(node.children) };
    case "list":
      return {
        ...node,
        children: node.children.map((item) => ({ ...item, children: blocks(item.children) })),
      };
    case "table":
      return {
        ...node,
        children: node.children.map((row) => ({
          ...row,
          children: row.children.map((cell) => ({
            ...cell,
            children: disarmPhrasing(cell.children, context),
          })),
        })),
      };
    default:
      // HTML, and definitions, which would reach into the other fields of a post.
      return verbatim(node.type === "html" ? node.value : sourceOf(node, context));
  }
}

/** Rebuilds the tree of `source` from the kinds of node that are known to be inert. */
export function disarm(tree: Root, source: string, options: SanitiseOptions): Root {
  const context = { ...options, source, depth: 0 };
  keepCodeLiteral(tree, source);
  return { type: "root", children: tree.children.map((node) => disarmBlock(node, context)) };
}
