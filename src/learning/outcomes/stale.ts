import type { CodeSource } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { parseHunks } from "../../platform/diff/hunks.ts";
import { covers } from "../../platform/text/path-scope.ts";

interface LearningText {
  text: string;
  /** A path prefix. */
  scope: string | null;
}

/** Each search can cost a pass over the repository's archive. */
const MAX_SEARCHES = 20;
const SHORTEST_NAME = 3;

const QUOTED = /`([^`\n]+)`|["“]([^\s"”]+)["”]/gu;
const NAME = /[\p{L}_$][\p{L}\p{N}_$]*/gu;
/** Unquoted, only what cannot be prose: camelCase, snake_case or a call. */
const BARE_NAME = /(?<![\w$])(?:\w*(?:[a-z][A-Z]|\w_\w)\w*|\w+(?=\(\)))/g;
const PATH = /(?<![\w./@-])(?:(?:[\w.@-]+\/)+[\w.@-]*|[\w@-][\w.@-]*\.[a-z]\w*)/gi;

/** The identifiers and the paths that a learning's text leans on. */
function citationsIn(text: string): { names: string[]; paths: string[] } {
  const quoted = [...text.matchAll(QUOTED)].flatMap(([, code, word]) => {
    const inside = code ?? word ?? "";
    return inside.includes("/") ? [] : (inside.match(NAME) ?? []);
  });
  const bare = text.replace(PATH, (path) => (path.includes("/") ? "" : path)).match(BARE_NAME);
  const paths = (text.match(PATH) ?? []).map((path) => path.replace(/^\.\/|[./]+$/g, ""));
  return {
    names: [...new Set([...quoted, ...(bare ?? [])])].filter((n) => n.length >= SHORTEST_NAME),
    paths: [...new Set(paths)].filter((path) => path !== ""),
  };
}

/** A text may name a file or folder by the end of its path. */
function isCitedAs(cited: string, path: string): boolean {
  return `/${path}/`.includes(`/${cited}/`);
}

function namesRemovedBy(files: readonly ChangedFile[]): Set<string> {
  const names = { added: new Set<string>(), removed: new Set<string>() };
  for (const file of files) {
    for (const { kind, text } of parseHunks(file.patch).flatMap(({ lines }) => lines)) {
      const into = kind === "removed" ? names.removed : names.added;
      for (const name of text.match(NAME) ?? []) into.add(name);
    }
  }
  return names.removed.difference(names.added);
}

/**
 * Says why a merge of `files` leaves a learning stale, or null. The merge must have removed the
 * thing, and `code`, the branch afterwards, must be known to hold no more of it.
 */
export function staleCheck(
  files: readonly ChangedFile[],
  code: CodeSource,
): (learning: LearningText) => Promise<string | null> {
  const removedPaths = files.flatMap(({ status, path, previousPath }) =>
    status === "removed" ? path : (previousPath ?? []),
  );
  let removedNames: Set<string> | undefined;
  const searched = new Map<string, boolean>();

  async function isEmptied(matches: (path: string) => boolean): Promise<boolean> {
    if (!removedPaths.some(matches)) return false;
    const { paths, truncated } = await code.listFiles();
    return !truncated && !paths.some(matches);
  }

  async function isGone(name: string): Promise<boolean> {
    removedNames ??= namesRemovedBy(files);
    if (removedNames.has(name) && !searched.has(name) && searched.size < MAX_SEARCHES) {
      const { matches, stoppedAt } = await code.search({ text: name });
      const isUsed = matches.some(({ text }) => text.match(NAME)?.some((word) => word === name));
      searched.set(name, stoppedAt === null && !isUsed);
    }
    return searched.get(name) ?? false;
  }

  return async ({ text, scope }) => {
    if (scope && (await isEmptied((path) => covers(scope, path)))) {
      return `removed everything in its scope, ${scope}`;
    }
    const { names, paths } = citationsIn(text);
    for (const cited of paths) {
      if (await isEmptied((path) => isCitedAs(cited, path))) return `removed ${cited}`;
    }
    for (const name of names) {
      if (await isGone(name)) return `removed the last use of ${name}`;
    }
    return null;
  };
}
