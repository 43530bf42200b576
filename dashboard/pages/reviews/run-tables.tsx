import type { ReactNode } from "react";

import type { FindingView } from "../../../src/contract/api/findings.ts";
import { retryRun } from "../../../src/contract/api/recovery.ts";
import type { RunView } from "../../../src/contract/api/runs.ts";
import { wasRejected } from "../../../src/contract/rejection.ts";
import { type Cause, type FindingStatus, SEVERITIES } from "../../../src/contract/vocabulary.ts";
import { useAction } from "../../ui/api.ts";
import { Badge, SeverityBadge, StatusBadge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { formatUsd } from "../../ui/format.ts";
import { ExternalLink, PullLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { RunStatusBadge } from "../../ui/run-status.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Title } from "../../ui/title.tsx";

const CAUSES: Record<Cause, string> = {
  opened: "on opening",
  push: "after a push",
  retarget: "after a change of base",
  mention: "on a mention",
  request: "on request",
};

const DISMISSED: FindingStatus[] = ["dismissed", "false_positive", "wontfix"];

function kindOf({ verb, round }: RunView): string {
  if (verb === "describe") return "description";
  if (verb === "ask") return "answer";
  return round === null ? "review" : `round ${round}`;
}

function Subject({ run }: { run: RunView }): ReactNode {
  const { repo, number, author, askedBy, cause } = run;
  const name = `${repo}#${number}`;
  const isAsked = askedBy && (cause === "mention" || cause === "request");
  const why = isAsked ? `for ${askedBy}` : CAUSES[cause];
  const explanation = run.reason ?? run.shortfall;
  return (
    <div>
      <PullLink repo={repo} number={number} run={run.id}>
        <Title>{run.title || name}</Title>
      </PullLink>
      <div className="muted small">
        {author ? `${name} by ${author}` : name} · {kindOf(run)} {why}
      </div>
      {explanation && (
        <div className="small">
          <Markdown>{explanation}</Markdown>
        </div>
      )}
    </div>
  );
}

/** Whether it still waits in the run, or was posted by it and has not been dismissed. */
function stillCounts({ status, postedAt }: FindingView, run: RunView): boolean {
  if (run.status !== "posted") return status === "staged";
  return (status === "open" || status === "fixed") && (postedAt !== null || run.isDry);
}

/** "None" is said only of a review that read everything. */
function Findings({ run }: { run: RunView }): ReactNode {
  const { verb, status, findings, fixedCount, shortfall } = run;
  if (verb !== "review") return null;
  if (findings.length === 0 && status !== "posted" && status !== "staged") return null;
  if (status === "skipped" && !wasRejected(run)) return null;
  const dismissed = findings.filter((finding) => DISMISSED.includes(finding.status)).length;
  const counted = findings.filter((finding) => stillCounts(finding, run));
  const bySeverity = Map.groupBy(counted, ({ severity }) => severity);
  return (
    <span className="row">
      {SEVERITIES.filter((severity) => bySeverity.has(severity)).map((severity) => (
        <SeverityBadge
          key={severity}
          severity={severity}
          count={bySeverity.get(severity)?.length}
        />
      ))}
      {dismissed > 0 && <span className="muted">{dismissed} dismissed</span>}
      {fixedCount > 0 && <Badge tone="success">{fixedCount} fixed</Badge>}
      {shortfall && <Badge tone="warning">Partial</Badge>}
      {!shortfall && findings.length === 0 && <span className="muted">None new</span>}
    </span>
  );
}

function Ending({ run }: { run: RunView }): ReactNode {
  if (run.status === "staged") return <StatusBadge status="closed_unposted" />;
  return <RunStatusBadge run={run} />;
}

function Retry({ run }: { run: RunView }): ReactNode {
  const retry = useAction(retryRun, { success: `Retrying ${run.repo}#${run.number}.` });
  return (
    <Button
      size="small"
      isPending={retry.isPending}
      onPress={() => retry.mutate({ runId: run.id })}
    >
      Retry
    </Button>
  );
}

function nextStep(run: RunView): ReactNode {
  if (run.canRetry) return <Retry run={run} />;
  return run.url && <ExternalLink href={run.url}>GitHub</ExternalLink>;
}

type RunColumn = Column<RunView>;

const SUBJECT: RunColumn = {
  header: "Pull request",
  kind: "main",
  cell: (run) => <Subject run={run} />,
};
const FINDINGS: RunColumn = { header: "Findings", cell: (run) => <Findings run={run} /> };
const COST: RunColumn = { header: "Cost", kind: "number", cell: (run) => formatUsd(run.costUsd) };

function timeColumn(header: string): RunColumn {
  return { header, kind: "number", cell: (run) => <Time at={run.finishedAt ?? run.createdAt} /> };
}

function tableOf(label: string, columns: RunColumn[]): (props: { runs: RunView[] }) => ReactNode {
  return ({ runs }) => (
    <Table label={label} columns={columns} rows={runs} rowKey={({ id }) => id} stepped />
  );
}

export const WaitingTable = tableOf("Waiting runs", [
  SUBJECT,
  FINDINGS,
  COST,
  timeColumn("Staged"),
]);

export const ActiveTable = tableOf("Running runs", [
  SUBJECT,
  { header: "Status", cell: (run) => <StatusBadge status={run.status} /> },
  timeColumn("Started"),
]);

export const EndedTable = tableOf("Ended runs", [
  SUBJECT,
  FINDINGS,
  { header: "Status", cell: (run) => <Ending run={run} /> },
  COST,
  timeColumn("Ended"),
  { header: "Next step", kind: "actions", cell: nextStep },
]);
