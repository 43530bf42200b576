import type { ReactNode } from "react";

import type { Coverage, SkipReason, UnreadReason } from "../../../src/contract/run-output.ts";
import { formatCount, plural } from "../../ui/format.ts";

const PATHS_LISTED = 50;

const WHY_NOT_READ: Record<SkipReason | UnreadReason, string> = {
  no_patch: "GitHub gave no diff",
  too_large: "Too large to read",
  wide_encoding: "Saved as UTF-16 or UTF-32",
  nul_byte: "Holds a NUL byte",
  long_line: "A very long line was cut",
  budget: "The budget ran out",
  model: "The model gave no usable answer",
  lockfile: "Lockfiles",
  generated: "Generated",
  vendored: "Vendored",
  minified: "Minified",
  binary: "Binary",
  policy: "Excluded by policy",
  no_content_change: "Content unchanged",
  already_reviewed: "Reviewed in an earlier round",
};

export function filesRead({ reviewedFiles, totalFiles }: Coverage): string {
  return `${formatCount(reviewedFiles)} of ${plural(totalFiles, "file")}`;
}

/** Open at first if any of them should have been read. */
export function FilesNotRead({ coverage }: { coverage: Coverage }): ReactNode {
  const { unread, skipped, unlistedFiles } = coverage;
  const files = [...unread, ...skipped];
  if (files.length + unlistedFiles === 0) return null;
  return (
    <details open={unread.length + unlistedFiles > 0}>
      <summary>{plural(files.length + unlistedFiles, "file")} not read</summary>
      <div className="stack tight">
        {[...Map.groupBy(files, ({ reason }) => reason)].map(([reason, group]) => (
          <p key={reason}>
            <span className="muted">{WHY_NOT_READ[reason]}:</span>{" "}
            <span className="mono">
              {group
                .slice(0, PATHS_LISTED)
                .map(({ path }) => path)
                .join(", ")}
            </span>
            {group.length > PATHS_LISTED && ` and ${formatCount(group.length - PATHS_LISTED)} more`}
          </p>
        ))}
        {unlistedFiles > 0 && <p>{plural(unlistedFiles, "file")} past those that GitHub lists.</p>}
      </div>
    </details>
  );
}
