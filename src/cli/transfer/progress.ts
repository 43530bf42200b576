import type { Manifest } from "../../contract/api/transfer.ts";
import { countOf } from "../../platform/text/lines.ts";
import { SECOND } from "../../platform/time.ts";
import { tell } from "../terminal.ts";

const PAUSE = 2 * SECOND;

/** Reports a count now and then, so that quick work says nothing. */
export function progressOf(subject: string, total?: number): (count: number) => void {
  let reportedAt = Date.now();
  return (count) => {
    if (Date.now() - reportedAt < PAUSE) return;
    reportedAt = Date.now();
    const counts = total === undefined ? [count] : [count, total];
    tell(`${subject}: ${counts.map((each) => each.toLocaleString("en-US")).join(" of ")}`);
  };
}

export function describeContents({ counts, repositories }: Manifest): string {
  const contents = new Intl.ListFormat("en-GB").format([
    countOf(counts.revisions, "skill or profile revision"),
    countOf(counts.library, "library skill"),
    countOf(counts.rules, "rule"),
    countOf(counts.notes, "note"),
    countOf(counts.learnings, "learning"),
    countOf(counts.decisions, "decision"),
  ]);
  return `${contents} of ${countOf(repositories.length, "repository", "repositories")}`;
}
