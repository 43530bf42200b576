import { posix } from "node:path";

import { folderOf } from "../../platform/code/paths.ts";
import type { Format } from "./format.ts";
import { frontmatterOf } from "./frontmatter.ts";
import { scopeOf } from "./globs.ts";

const NOT_ITS_OWN =
  /(?:^|\/)(?:node_modules|vendor|third[_-]party|(?:__)?fixtures(?:__)?|testdata)\//i;

/** The repository's own skills. One in a package's `.claude/skills/`, or the like, is that package's. */
export const skill: Format = {
  kind: "agent_file",
  path: /^(?=(?:.*\/)?skill\.md$)(?:(?:(?<folder>.+?)\/)??\.[\w-]+\/skills\/)?(?:.+\/)?skill\.md$/i,
  load({ path, text, folder }) {
    if (NOT_ITS_OWN.test(path)) return { unused: "It is vendored, or a test's fixture." };
    const fields = frontmatterOf(text);
    const name = fields.text("name") || posix.basename(folderOf(path));
    const description = fields.text("description");
    const { scope, warnings } = scopeOf(folder, fields.list("paths"), fields.lineOf("paths"));
    return {
      passages: [{ text: fields.body, line: fields.line, scope }],
      topic: { name, description, isSkill: true },
      warnings: [...fields.warnings, ...warnings],
    };
  },
};
