import { countOf } from "../../platform/text/lines.ts";
import { MAX_BODY_LENGTH, paragraphs, takeFitting } from "./body-limit.ts";
import { DESCRIPTION_FOOTER } from "./phrases.ts";
import type { DescriptionPost } from "./posts.ts";
import { isPartial, partialWarning, renderCoverage } from "./render-coverage.ts";
import { shortSha } from "./render-finding.ts";
import { pathSpan, sanitise, sanitiseLine, type SanitiseOptions, tableCell } from "./sanitise.ts";

const TABLE_HEAD = "| File | Change |\n| :-- | :-- |";
const TABLE_FRAME_ROOM = 200;

/** Fits one comment by trimming the table's tail. `number` is null for a local change. */
export function renderDescription(
  post: DescriptionPost,
  number: number | null,
  options: SanitiseOptions,
): string {
  const { type, summary, changes, howToTest } = post.description;
  const subject = number === null ? "local change" : `PR #${number}`;
  const top = paragraphs(
    `## Description: ${subject} (${shortSha(post.headSha)}, ${countOf(post.commits, "commit")})`,
    partialWarning("description", post, options),
    isPartial(post) ? renderCoverage(post.coverage, options) : null,
    `**Type:** ${sanitiseLine(type, options)}`,
    sanitise(summary, options),
    "## Changes",
  );
  const bottom = paragraphs("## How to test", sanitise(howToTest, options), DESCRIPTION_FOOTER);

  const room = MAX_BODY_LENGTH - top.length - bottom.length - TABLE_FRAME_ROOM;
  const rows = takeFitting(changes, room, ({ path, change }) => {
    const cells = [pathSpan(path, options), sanitiseLine(change, options)];
    return `| ${cells.map(tableCell).join(" | ")} |`;
  });
  const trimmed = changes.length - rows.length;
  return paragraphs(
    top,
    [TABLE_HEAD, ...rows].join("\n"),
    trimmed > 0 ? `${countOf(trimmed, "more row")} did not fit in this comment.` : null,
    bottom,
  );
}
