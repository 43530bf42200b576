import type { Coverage, SkipReason, UnreadReason } from "../../contract/run-output.ts";
import { countOf } from "../../platform/text/lines.ts";
import { LEFT_OUT_BECAUSE } from "./phrases.ts";
import { pathSpan, sanitiseLine, type SanitiseOptions } from "./sanitise.ts";

const PATHS_NAMED = 3;

interface Extent {
  coverage: Coverage;
  shortfall: string | null;
}

export function isPartial({ coverage, shortfall }: Extent): boolean {
  return shortfall !== null || coverage.unread.length > 0 || coverage.unlistedFiles > 0;
}

export function partialWarning(
  noun: "review" | "description",
  extent: Extent,
  options: SanitiseOptions,
): string | null {
  if (!isPartial(extent)) return null;
  const missed = extent.coverage.unread.length + extent.coverage.unlistedFiles;
  const cause = extent.shortfall ?? `${countOf(missed, "changed file")} could not be read.`;
  return `> ⚠️ **This ${noun} is partial.** ${sanitiseLine(cause, options)}`;
}

function somePaths(paths: readonly string[], options: SanitiseOptions): string {
  const named = paths.slice(0, PATHS_NAMED).map((path) => pathSpan(path, options));
  const rest = paths.length - named.length;
  return named.join(", ") + (rest > 0 ? ` and ${rest.toLocaleString("en-US")} more` : "");
}

function notesOn({ claimed, cut }: Coverage, options: SanitiseOptions): string[] {
  return [
    cut &&
      `Long lines were cut in ${somePaths(cut, options)}: the model did not see their encoded data, padding or unchanged text. Encoded data can hide code.`,
    claimed &&
      `The base branch does not confirm that these are generated or vendored, so they came last: ${somePaths(claimed, options)}. To skip such files, mark them \`linguist-generated\` or \`linguist-vendored\` in the base branch's \`.gitattributes\`.`,
  ].filter((note) => note !== undefined);
}

function byReason(
  files: readonly { path: string; reason: SkipReason | UnreadReason }[],
  options: SanitiseOptions,
): string[] {
  return [...Map.groupBy(files, (file) => file.reason)].map(([reason, group]) => {
    const paths = group.map(({ path }) => path);
    return `${somePaths(paths, options)} (${LEFT_OUT_BECAUSE[reason]})`;
  });
}

/** N of M files, and why not the rest. */
export function renderCoverage(coverage: Coverage, options: SanitiseOptions): string {
  const skipped = byReason(coverage.skipped, options);
  const unread = byReason(coverage.unread, options);
  if (coverage.unlistedFiles > 0) {
    unread.push(`${countOf(coverage.unlistedFiles, "file")} that GitHub does not list`);
  }
  const reviewed = coverage.reviewedFiles.toLocaleString("en-US");
  return [
    `**Coverage:** ${reviewed} of ${countOf(coverage.totalFiles, "file")}.`,
    ...(unread.length > 0 ? [`**Not read:** ${unread.join("; ")}.`] : []),
    ...(skipped.length > 0 ? [`Skipped: ${skipped.join("; ")}.`] : []),
    ...notesOn(coverage, options),
  ].join(" ");
}
