import type { ChangedFile } from "../platform/diff/changed-file.ts";

const TEST_PATH = /(?:^|[/._-])(?:tests?|specs?|fixtures?|mocks?|examples?)(?:[/._-]|$)/i;
const PROSE_PATH = /\.(?:mdx?|rst|txt|adoc)$/i;
const SENSITIVE_PATH =
  /auth(?!ors?\b)|login|session|token|secret|credential|passw|permission|crypt|secur|billing|payment|checkout|migration|\.sql$|workflows\/|dockerfile|\.tf$/i;

/** A test or a document, by its name. */
export function isAside(path: string): boolean {
  return PROSE_PATH.test(path) || TEST_PATH.test(path);
}

/** By its name alone, and never a test or a document. */
export function isSensitivePath(path: string): boolean {
  return SENSITIVE_PATH.test(path) && !isAside(path);
}

/** Lower is read sooner. */
function tierOf({ path, status }: ChangedFile, profiled: ReadonlySet<string>): number {
  if (profiled.has(path)) return 0;
  if (isSensitivePath(path)) return 1;
  if (PROSE_PATH.test(path)) return 5;
  if (TEST_PATH.test(path)) return 4;
  return status === "removed" ? 3 : 2;
}

/** If the budget runs out, it runs out on the tests and the prose. Neighbours stay together. */
export function riskiestFirst(
  files: readonly ChangedFile[],
  profiledPaths: readonly string[],
): ChangedFile[] {
  const profiled = new Set(profiledPaths);
  return files
    .map((file) => ({ file, tier: tierOf(file, profiled) }))
    .sort((a, b) => a.tier - b.tier || (a.file.path < b.file.path ? -1 : 1))
    .map(({ file }) => file);
}
