import type { CodeSource, FileContent } from "../code/source.ts";

const FILES_KEPT = 8;

/** Reviewer, evidence check and judge return to the same few files; each read is a request. */
export function withCachedReads(code: CodeSource): CodeSource {
  const recent = new Map<string, FileContent>();
  return {
    listFiles: () => code.listFiles(),
    search: (query) => code.search(query),
    async readFile(path) {
      const content = recent.get(path) ?? (await code.readFile(path));
      recent.delete(path);
      recent.set(path, content);
      const [oldest] = recent.keys();
      if (recent.size > FILES_KEPT && oldest !== undefined) recent.delete(oldest);
      return content;
    },
  };
}
