import { posix } from "node:path";

import type { Format } from "./format.ts";
import { frontmatterOf } from "./frontmatter.ts";
import { loosePatterns, scopeOf } from "./globs.ts";

/** Cursor applies a rule always, by its globs, by its description, or only when someone names it. */
export const cursorRules: Format = {
  kind: "agent_file",
  path: /^(?:(?<folder>.+?)\/)??\.cursor\/rules\/.+\.mdc$/i,
  load({ path, text, folder }) {
    const fields = frontmatterOf(text);
    const isAlways = fields.text("alwaysApply").toLowerCase() === "true";
    const globs = isAlways ? [] : fields.list("globs");
    const { scope, warnings } = scopeOf(folder, globs, fields.lineOf("globs"), loosePatterns);
    const passages = [{ text: fields.body, line: fields.line, scope }];
    if (isAlways || globs.length > 0) return { passages, warnings };
    const description = fields.text("description");
    if (!description) {
      return {
        passages,
        onlyIfReferredTo: "It has no globs, description or alwaysApply.",
        warnings: fields.warnings,
      };
    }
    return { passages, topic: { name: posix.parse(path).name, description, isSkill: false } };
  },
};
