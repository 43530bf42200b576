import { structuredPatch } from "diff";
import { type ReactNode, useMemo } from "react";

const GIVE_UP_MS = 1000;

function Line({ text }: { text: string }): ReactNode {
  // Without the gap, an added bullet reads as "+- ".
  const shown = `${text.charAt(0)} ${text.slice(1)}`;
  if (text.startsWith("+")) return <ins>{shown}</ins>;
  if (text.startsWith("-")) return <del>{shown}</del>;
  // A backslash starts the note on a missing final newline.
  return text.startsWith("\\") ? null : <span>{shown}</span>;
}

/** The changed lines of two texts, with three lines around each change. */
export function TextDiff({ before, after }: { before: string; after: string }): ReactNode {
  const patch = useMemo(
    () =>
      structuredPatch("", "", before, after, "", "", {
        context: 3,
        stripTrailingCr: true,
        timeout: GIVE_UP_MS,
      }),
    [before, after],
  );
  if (!patch) return <p className="muted">The texts differ too much to compare.</p>;
  if (patch.hunks.length === 0) return <p className="muted">No difference.</p>;
  return (
    <div className="text-diff">
      {patch.hunks.map((hunk) => (
        <div key={hunk.newStart}>
          <span className="hunk">Line {hunk.newStart}</span>
          {hunk.lines.map((text, index) => (
            <Line key={index} text={text} />
          ))}
        </div>
      ))}
    </div>
  );
}
