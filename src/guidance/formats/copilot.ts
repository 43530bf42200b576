import { posix } from "node:path";

import type { Format } from "./format.ts";
import { frontmatterOf } from "./frontmatter.ts";
import { scopeOf } from "./globs.ts";

/** Copilot's path-specific instructions. Without `applyTo`, one applies only by its description. */
export const copilotInstructions: Format = {
  kind: "rules_file",
  path: /^\.github\/instructions\/.+\.instructions\.md$/i,
  load({ path, text, folder }) {
    const fields = frontmatterOf(text);
    if (fields.list("excludeAgent").includes("code-review")) {
      return { unused: "Its excludeAgent names code-review." };
    }
    const globs = fields.list("applyTo");
    const { scope, warnings } = scopeOf(folder, globs, fields.lineOf("applyTo"));
    const passages = [{ text: fields.body, line: fields.line, scope }];
    if (globs.length > 0) return { passages, warnings };
    const description = fields.text("description");
    if (!description)
      return { passages, onlyIfReferredTo: "It has no applyTo.", warnings: fields.warnings };
    const name = posix.basename(path).replace(/\.instructions\.md$/i, "");
    return { passages, topic: { name, description, isSkill: false } };
  },
};
