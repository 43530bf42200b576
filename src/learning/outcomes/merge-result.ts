import type { OutcomeKind } from "../../contract/decision.ts";
import { locateQuote, withoutSpace } from "../../engine/locate.ts";
import { type Finding, isClosed } from "../../findings/store.ts";
import { type Place, type Tracked, trackFindings } from "../../findings/track.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import type { ChangedFile } from "../../platform/diff/changed-file.ts";
import { rejectionKind } from "./outcome.ts";

type Subject = Place & Pick<Finding, "status" | "suggestion">;

export interface MergeResult<Of extends Subject = Finding> {
  finding: Of;
  kind: OutcomeKind;
}

function isApplied({ suggestion, quote, line, stands }: Tracked<Subject>, text: string): boolean {
  if (suggestion === null) return false;
  const [before, after] = [withoutSpace(quote), withoutSpace(suggestion)];
  // Lines that still stand were replaced only by a suggestion that keeps them and adds to them.
  if (stands && (after === before || !after.includes(before))) return false;
  return after === "" || locateQuote(text, suggestion, line) !== null;
}

async function kindOf(finding: Tracked<Subject>, code: CodeSource): Promise<OutcomeKind> {
  const unchanged = finding.status === "fixed" ? "fixed" : "unaddressed";
  if (finding.stands && finding.suggestion === null) return unchanged;
  const content = await code.readFile(finding.path);
  if (content.kind === "text" && isApplied(finding, content.text)) return "accepted";
  // Code that cannot be read is not known to have changed.
  const isReadable = content.kind === "text" || content.kind === "missing";
  return !finding.stands && isReadable ? "fixed" : unchanged;
}

/**
 * What became of each finding at the merged head, which `files` and `code` describe. Only its own
 * lines count, as they were when a review last saw them. Staged and hidden ones have no result.
 */
export async function mergeResults<Of extends Subject>(
  findings: readonly Of[],
  files: readonly ChangedFile[],
  code: CodeSource,
): Promise<MergeResult<Of>[]> {
  const results: MergeResult<Of>[] = [];
  for (const finding of findings) {
    const { status } = finding;
    if (isClosed(status)) {
      results.push({ finding, kind: rejectionKind(finding) });
    } else if (status === "open" || status === "fixed") {
      for (const tracked of await trackFindings([finding], files, code)) {
        results.push({ finding, kind: await kindOf(tracked, code) });
      }
    }
  }
  return results;
}
