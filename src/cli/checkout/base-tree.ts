import { type BaseTree, LINK_MODE } from "../../platform/code/base-tree.ts";
import { readFileStream } from "../../platform/code/file-content.ts";
import type { Git } from "./git.ts";

/** A commit or a tree of a local repository, for reading guidance. */
export function checkoutTree(git: Git, commit: string): BaseTree {
  return {
    commit,
    async list() {
      const rows = await git.fields(["ls-tree", "-r", "-z", commit]);
      const files = rows.flatMap((row) => {
        const tab = row.indexOf("\t");
        const [mode, type, id = ""] = row.slice(0, tab).split(" ");
        return type === "blob" ? { path: row.slice(tab + 1), id, isLink: mode === LINK_MODE } : [];
      });
      return { files, unlisted: [] };
    },
    read: ({ id }) => readFileStream(git.stream(["cat-file", "blob", id])),
  };
}
