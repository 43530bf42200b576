import { compareSeverity, type FindingStatus } from "../contract/vocabulary.ts";
import type { Hiding, Ruling } from "../engine/outcome.ts";
import type { ChangedFile } from "../platform/diff/changed-file.ts";
import { fingerprintOf } from "./identity.ts";
import { byProminence, type Entry } from "./reconcile.ts";
import { type Finding, NOT_HIDDEN } from "./store.ts";
import type { Place, Tracked } from "./track.ts";

export interface ReconciledRound {
  runId: string;
  headSha: string;
  files: readonly ChangedFile[];
  entries: readonly Entry[];
  earlier: readonly Tracked[];
  rulings: readonly Ruling[];
}

type Visibility = Pick<Finding, "status" | "hiddenBy" | "hiddenReason" | "hiddenRef">;
type Raised = Entry["content"] &
  Visibility &
  Pick<Finding, "fingerprint" | "blobSha" | "runId" | "headSha">;

export type FindingChange =
  /** It takes the pull request's next number. */
  | { kind: "add"; id: string; values: Raised }
  /** With `from`, only while it still has that status. */
  | { kind: "update"; id: string; values: Partial<Finding>; from?: FindingStatus };

export function hiddenAs({ by, reason, ref }: Hiding): Visibility {
  return { status: "hidden", hiddenBy: by, hiddenReason: reason, hiddenRef: ref };
}

function placed({ path, line, endLine, quote, blobSha }: Place): Place & { fingerprint: string } {
  return { path, line, endLine, quote, blobSha, fingerprint: fingerprintOf({ path, quote }) };
}

function changesOf(round: ReconciledRound, entry: Entry, blobSha: string | null): FindingChange[] {
  const { id, role, earlier, content, hidden } = entry;
  const visibility: Visibility = hidden ? hiddenAs(hidden) : { status: "staged", ...NOT_HIDDEN };
  const place = placed({ ...content, blobSha });
  const fresh = { ...content, ...place, ...visibility, runId: round.runId, headSha: round.headSha };
  if (!earlier) return [{ kind: "add", id, values: fresh }];

  const update = (values: Partial<Finding>): FindingChange[] => [
    { kind: "update", id, values, from: earlier.status },
  ];
  switch (role) {
    case "offered":
    case "reopened":
      return update({ ...fresh, uneditedBody: null });
    case "carried":
      return update({ runId: round.runId });
    case "fixed":
      return update({ status: "fixed" });
    case "repeated": {
      // Its posted wording stays, but the gate must learn if it has turned out worse.
      const isWorse = compareSeverity(content.severity, earlier.severity) < 0;
      const severity = isWorse ? content.severity : earlier.severity;
      const category = content.category === "security" ? content.category : earlier.category;
      return update({ ...place, severity, category });
    }
    case "hidden":
      if (earlier.status === "hidden" && entry.raised) return update(fresh);
      return earlier.status === "staged" ? update(visibility) : [];
  }
}

/** What a round does to a pull request's findings, in order, wherever those are kept. */
export function roundChanges(round: ReconciledRound): FindingChange[] {
  const blobs = new Map(round.files.map((file) => [file.path, file.blobSha]));
  const moves = round.earlier.flatMap((finding): FindingChange[] => {
    const ruled = round.rulings.find(({ number }) => number === finding.number)?.location;
    if (!finding.stands && !ruled) return [];
    const values = placed({ ...finding, ...ruled, blobSha: blobs.get(finding.path) ?? null });
    return [{ kind: "update", id: finding.id, values }];
  });
  const changes = round.entries
    .toSorted(byProminence)
    .flatMap((entry) => changesOf(round, entry, blobs.get(entry.content.path) ?? null));
  return [...moves, ...changes];
}
