import type { SyntaxNode, Tree } from "@lezer/common";

import { endOfBlock, outlineByIndentation } from "./indentation.ts";
import { languageOf } from "./languages.ts";
import type { Outline } from "./outline.ts";

/** A longer file is outlined by its indentation, which takes no tree in memory. */
const MAX_PARSED_CHARS = 200_000;
const MAX_NAME_CHARS = 200;

function nodeNames(names: string): Set<string> {
  return new Set(names.split(/\s+/));
}

// The node names of all seven grammars. Where two share a name, they mean the same by it.
const FUNCTIONS = nodeNames(`FunctionDeclaration MethodDeclaration ConstructorDeclaration
  FunctionDefinition FunctionItem FunctionDecl MethodDecl MacroDefinition`);
const FUNCTION_VALUES = nodeNames("ArrowFunction FunctionExpression FunctionLiteral");
const BINDINGS = nodeNames("VariableDeclaration Property PropertyDeclaration AssignmentExpression");
const TYPES = nodeNames(`ClassDeclaration ClassDefinition InterfaceDeclaration TraitDeclaration
  TypeAliasDeclaration EnumDeclaration TypeSpec StructItem EnumItem TraitItem TypeItem`);
/** C writes these alike where it defines a type and where it only names one. */
const C_TYPES = nodeNames("StructSpecifier ClassSpecifier EnumSpecifier UnionSpecifier");
const VALUES = nodeNames(`VariableDeclaration AssignStatement ConstSpec VarSpec ConstItem
  StaticItem ConstDeclaration PreprocDirective`);
const NAMES = nodeNames(`VariableDefinition PropertyDefinition PrivatePropertyDefinition
  TypeDefinition DefName FieldName BoundIdentifier Definition Name VariableName TypeIdentifier
  Identifier FieldIdentifier ScopedIdentifier DestructorName`);
const CALLS = nodeNames("CallExpression CallExpr MacroInvocation");
const CONSTRUCTIONS = nodeNames("NewExpression ObjectCreationExpression");

function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  for (let child = node.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** In C and its kin the name lies inside declarators, after a return type that looks like one. */
function nameNodeOf(node: SyntaxNode): SyntaxNode | undefined {
  const children = childrenOf(node);
  const declarator = children.find(({ name }) => name.endsWith("Declarator"));
  return declarator ? nameNodeOf(declarator) : children.find(({ name }) => NAMES.has(name));
}

/** What a function value is assigned to, as in `const total = () => …`. */
function bindingOf(node: SyntaxNode): SyntaxNode | null {
  if (!BINDINGS.has(node.parent?.name ?? "")) return null;
  let before = node.prevSibling;
  while (before && /^(?:Equals|TypeAnnotation|:)$/.test(before.name)) before = before.prevSibling;
  return before;
}

function isFunction(node: SyntaxNode): boolean {
  return FUNCTIONS.has(node.name) || (node.name === "Property" && !!node.getChild("ParamList"));
}

function isType(node: SyntaxNode): boolean {
  return (
    TYPES.has(node.name) ||
    (C_TYPES.has(node.name) && (node.lastChild?.name ?? "").endsWith("List"))
  );
}

function lineFinder(text: string): (offset: number) => number {
  const starts = [0];
  for (let at = text.indexOf("\n"); at !== -1; at = text.indexOf("\n", at + 1)) starts.push(at + 1);
  return (offset) => {
    let [low, high] = [0, starts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if ((starts[middle] ?? 0) <= offset) low = middle;
      else high = middle;
    }
    return low + 1;
  };
}

function firstErrorIn(tree: Tree): number {
  const cursor = tree.cursor();
  while (cursor.next()) if (cursor.type.isError) return cursor.from;
  return Infinity;
}

function outlineOfTree(tree: Tree, text: string, lines: readonly string[]): Outline {
  const outline: Outline = { definitions: [], calls: [] };
  const lineAt = lineFinder(text);
  const firstError = firstErrorIn(tree);
  /** The last line of the functions seen so far. */
  let functionEnd = 0;

  /** The last word, so that `this.cart.total` and `Cart::total<T>` are both `total`. */
  function wordOf(node: SyntaxNode | null | undefined): string | null {
    if (!node) return null;
    const tail = text.slice(Math.max(node.from, node.to - MAX_NAME_CHARS), node.to);
    return /[A-Za-z_$][\w$]*$/.exec(tail.replace(/(?:::)?<[^<>]*>$/, ""))?.[0] ?? null;
  }

  function define(node: SyntaxNode, name: string | null, isCallable: boolean): void {
    let end = node.to - 1;
    // Python's blocks take in the blank lines that follow them.
    while (end > node.from && /\s/.test(text.charAt(end))) end -= 1;
    const range = { from: lineAt(node.from), to: lineAt(end) };
    // The grammars lack some syntax, such as Go's bare `switch`, and then end a function too early.
    if (isCallable && name !== null && node.to >= firstError) {
      range.to = Math.max(range.to, endOfBlock(lines, range.from - 1));
    }
    outline.definitions.push({ ...range, name, isFunction: isCallable });
    if (isCallable) functionEnd = Math.max(functionEnd, range.to);
  }

  function call(callee: SyntaxNode | null | undefined): void {
    const name = wordOf(callee);
    if (callee && name) outline.calls.push({ name, line: lineAt(callee.to - 1) });
  }

  tree.iterate({
    enter({ node }) {
      if (CALLS.has(node.name)) call(node.firstChild);
      else if (CONSTRUCTIONS.has(node.name)) call(node.getChild("new")?.nextSibling);
      else if (node.name === "MethodName") call(node);
      else if (FUNCTION_VALUES.has(node.name)) define(node, wordOf(bindingOf(node)), true);
      else if (isFunction(node)) define(node, wordOf(nameNodeOf(node)), true);
      else if (isType(node)) define(node, wordOf(nameNodeOf(node)), false);
      else if (VALUES.has(node.name) && lineAt(node.from) > functionEnd) {
        const isOtherDirective = text.charAt(node.from) === "#" && !node.getChild("#define");
        if (!isOtherDirective) define(node, wordOf(nameNodeOf(node)), false);
      }
    },
  });
  return outline;
}

export async function outlineOf(path: string, lines: readonly string[]): Promise<Outline> {
  const text = lines.join("\n");
  const load = text.length <= MAX_PARSED_CHARS ? languageOf(path)?.loadParser : undefined;
  return load
    ? outlineOfTree((await load()).parse(text), text, lines)
    : outlineByIndentation(lines);
}
