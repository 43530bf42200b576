import { splitLines } from "../../platform/text/lines.ts";
import { pathMatcher, type PathMatcher } from "../../platform/text/path-matcher.ts";

/** Undefined where no line says either way. */
export interface Attributes {
  generated?: boolean;
  vendored?: boolean;
}

interface Rule {
  folder: string;
  matches: PathMatcher;
  attributes: Attributes;
}

const LINE = /^\s*(?:"((?:[^"\\]|\\.)*)"|(\S+))\s+(.*)/;
const SETTING = /^([-!]?)linguist-(generated|vendored)(?:=(.*))?$/;
const MACRO = "[attr]";

/** The `.gitattributes` files that bear on a path, outermost first. */
export function attributeFilesFor(path: string): string[] {
  const folders = path.split("/").slice(0, -1);
  return Array.from({ length: folders.length + 1 }, (_, depth) =>
    [...folders.slice(0, depth), ".gitattributes"].join("/"),
  );
}

function attributesIn(settings: string, macros: ReadonlyMap<string, Attributes>): Attributes {
  const attributes: Attributes = {};
  for (const setting of settings.trim().split(/\s+/)) {
    const [, sign, name, value] = SETTING.exec(setting) ?? [];
    const state = sign === "!" ? undefined : sign === "" && value !== "false";
    Object.assign(attributes, name ? { [name]: state } : macros.get(setting));
  }
  return attributes;
}

function rulesIn(file: string, text: string, macros: Map<string, Attributes>): Rule[] {
  const folder = file.slice(0, file.lastIndexOf("/") + 1);
  return splitLines(text).flatMap((line) => {
    const [, quoted, bare, settings = ""] = LINE.exec(line) ?? [];
    const pattern = quoted?.replace(/\\(["\\])/g, "$1") ?? bare ?? "#";
    const attributes = attributesIn(settings, macros);
    if (pattern.startsWith(MACRO)) {
      if (folder === "") macros.set(pattern.slice(MACRO.length), attributes);
      return [];
    }
    if (/^[#!]/.test(pattern) || Object.keys(attributes).length === 0) return [];
    // Unlike in `.gitignore`, a pattern that names a folder says nothing of the files in it.
    const matches = pathMatcher([pattern.replace(/[{}]/g, "\\$&"), "!*/"]);
    return { folder, matches, attributes };
  });
}

/** As git reads them: a later line overrides an earlier one, and an inner file an outer one. */
export function attributesFrom(texts: ReadonlyMap<string, string>): (path: string) => Attributes {
  const macros = new Map<string, Attributes>();
  const rules = [...texts]
    .sort(([a], [b]) => a.length - b.length)
    .flatMap(([file, text]) => rulesIn(file, text, macros));
  return (path) => {
    const attributes: Attributes = {};
    for (const { folder, matches, ...rule } of rules) {
      if (path.startsWith(folder) && matches(path.slice(folder.length))) {
        Object.assign(attributes, rule.attributes);
      }
    }
    return attributes;
  };
}
