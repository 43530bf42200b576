import { type ReactNode, useState } from "react";

import type { RatedFinding } from "../../../src/contract/api/findings.ts";
import { reopenFinding, unhideFinding } from "../../../src/contract/api/verdicts.ts";
import { useAction } from "../../ui/api.ts";
import { SeverityBadge, StatusBadge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { FilePath } from "../../ui/file-path.tsx";
import { HIDERS } from "../../ui/finding-words.ts";
import { humanize } from "../../ui/format.ts";
import { PullLink } from "../../ui/link.tsx";
import { useStepKeys } from "../../ui/step-keys.ts";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Title } from "../../ui/title.tsx";
import { DismissDialog } from "./dismiss-dialog.tsx";

/** Why it is hidden, or else the latest objection to it. */
function groundsOf({
  hiddenBy,
  hiddenRef,
  hiddenReason,
  verdicts,
}: RatedFinding): string | undefined {
  if (hiddenBy) {
    // A suppression's reference is an id, and its reason names the person.
    const ref = hiddenRef && hiddenBy !== "suppression" ? ` (${hiddenRef})` : "";
    return `${HIDERS[hiddenBy]}${ref}. ${hiddenReason ?? ""}`;
  }
  const down = verdicts.findLast(({ rating }) => rating === "down");
  if (!down) return undefined;
  const { login, reason, note, dispute } = down;
  const words = [reason?.replaceAll("-", " "), note].filter(Boolean).join(": ");
  const ruling = dispute ? ` (judge: ${dispute.state})` : "";
  return `Rated down by ${login ?? "someone"}${words && `, ${words}`}${ruling}`;
}

function Subject({ finding }: { finding: RatedFinding }): ReactNode {
  const { repo, number, label, title, path, line } = finding;
  const grounds = groundsOf(finding);
  return (
    <div>
      <PullLink repo={repo} number={number} finding={label}>
        <Title>{title}</Title>
      </PullLink>
      <div className="row muted small">
        <span>{`${repo}#${number} · ${label}`}</span>
        <FilePath path={path} line={line} />
      </div>
      {grounds && <div className="small">{grounds}</div>}
    </div>
  );
}

const UNDOINGS = {
  Reopen: { endpoint: reopenFinding, result: "is reopened" },
  Unhide: { endpoint: unhideFinding, result: "is staged. Post it from its pull request" },
};

function Undo({
  finding,
  verb,
}: {
  finding: RatedFinding;
  verb: keyof typeof UNDOINGS;
}): ReactNode {
  const { repo, number, label } = finding;
  const { endpoint, result } = UNDOINGS[verb];
  const undo = useAction(endpoint, { success: `${label} ${result}.` });
  return (
    <Button
      size="small"
      aria-label={`${verb} ${repo}#${number} ${label}`}
      isPending={undo.isPending}
      onPress={() => undo.mutate({ repo, number, finding: label })}
    >
      {verb}
    </Button>
  );
}

const COLUMNS: Column<RatedFinding>[] = [
  { header: "Severity", cell: ({ severity }) => <SeverityBadge severity={severity} /> },
  { header: "Finding", kind: "main", cell: (finding) => <Subject finding={finding} /> },
  { header: "Category", cell: ({ category }) => humanize(category) },
  { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
  { header: "Found", kind: "number", cell: ({ createdAt }) => <Time at={createdAt} /> },
];

/** One run's findings share a time, and the API leaves their order open. */
function byTimeThenLabel(a: RatedFinding, b: RatedFinding): number {
  return (
    b.createdAt.localeCompare(a.createdAt) ||
    a.label.localeCompare(b.label, "en", { numeric: true })
  );
}

export function Backlog({ findings }: { findings: RatedFinding[] }): ReactNode {
  const [dismissing, setDismissing] = useState<RatedFinding>();
  useStepKeys();
  function action(finding: RatedFinding): ReactNode {
    const { status, repo, number, label } = finding;
    if (status === "hidden") return <Undo finding={finding} verb="Unhide" />;
    if (status !== "open" && status !== "staged") return <Undo finding={finding} verb="Reopen" />;
    return (
      <Button
        size="small"
        aria-label={`Dismiss ${repo}#${number} ${label}`}
        onPress={() => setDismissing(finding)}
      >
        Dismiss
      </Button>
    );
  }
  return (
    <>
      <Table
        label="Findings"
        columns={[...COLUMNS, { header: "Action", kind: "actions", cell: action }]}
        rows={findings.toSorted(byTimeThenLabel)}
        rowKey={({ id }) => id}
        stepped
      />
      {dismissing && (
        <DismissDialog finding={dismissing} onClose={() => setDismissing(undefined)} />
      )}
    </>
  );
}
