import type { Format } from "./format.ts";
import { frontmatterOf } from "./frontmatter.ts";
import { scopeOf } from "./globs.ts";

/** Claude Code's rules. One without `paths` always applies. */
export const claudeRules: Format = {
  kind: "agent_file",
  path: /^(?:(?<folder>.+?)\/)??\.claude\/rules\/.+\.md$/i,
  load({ text, folder }) {
    const fields = frontmatterOf(text);
    const { scope, warnings } = scopeOf(folder, fields.list("paths"), fields.lineOf("paths"));
    return {
      passages: [{ text: fields.body, line: fields.line, scope }],
      warnings: [...fields.warnings, ...warnings],
    };
  },
};
