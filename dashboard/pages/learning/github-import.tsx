import { type ReactNode, useEffect, useState } from "react";

import { type ImportView, listImports, startImport } from "../../../src/contract/api/history.ts";
import { getAddressRate } from "../../../src/contract/api/insights.ts";
import type { RepositorySummary } from "../../../src/contract/api/repositories.ts";
import { queryClient, useAction, useApi } from "../../ui/api.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { formatCount, plural, readUsd } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { Select } from "../../ui/select.tsx";
import { Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

const POLL_MS = 2000;
const REACHES = [
  { value: 90, label: "Last 90 days" },
  { value: 365, label: "Last year" },
  { value: 1095, label: "Last 3 years" },
  { value: 7300, label: "Last 20 years" },
];

interface Row {
  repo: string;
  progress: ImportView | undefined;
}

function isUnderWay({ status }: ImportView): boolean {
  return status === "running" || status === "waiting";
}

function Subject({ repo, progress }: Row): ReactNode {
  return (
    <div>
      {repo}
      {progress?.status === "waiting" && progress.resumesAt && (
        <p className="muted small">
          GitHub’s rate limit is used up. It resumes <Time at={progress.resumesAt} />.
        </p>
      )}
      {progress && progress.repliesRead + progress.threadsUnread > 0 && (
        <p className="muted small">
          {plural(progress.repliesRead, "reply", "replies")} read.
          {progress.threadsUnread > 0 &&
            ` The replies of ${plural(progress.threadsUnread, "thread")} need a larger budget.`}
        </p>
      )}
      {progress?.error && <p className="small">{progress.error}</p>}
    </div>
  );
}

function Start({
  repo,
  progress,
  days,
  budgetUsd,
}: Row & { days: number; budgetUsd: number | null }): ReactNode {
  const start = useAction(startImport);
  const verb = progress && progress.status !== "done" ? "Resume" : "Import";
  return (
    <Button
      size="small"
      aria-label={`${verb} ${repo}`}
      isDisabled={budgetUsd === null}
      isPending={start.isPending}
      onPress={() => start.mutate({ repo, days, budgetUsd: budgetUsd ?? 0 })}
    >
      {verb}
    </Button>
  );
}

function countColumn(header: string, field: "pulls" | "threads" | "imported"): Column<Row> {
  return {
    header,
    kind: "number",
    cell: ({ progress }) => progress && formatCount(progress[field]),
  };
}

const COLUMNS: Column<Row>[] = [
  { header: "Repository", kind: "main", cell: (row) => <Subject {...row} /> },
  {
    header: "Status",
    cell: ({ progress }) => <StatusBadge status={progress?.status ?? "not_imported"} />,
  },
  countColumn("Pull requests", "pulls"),
  countColumn("Threads", "threads"),
  countColumn("New decisions", "imported"),
  {
    header: "Updated",
    kind: "number",
    cell: ({ progress }) => progress && <Time at={progress.updatedAt} />,
  },
];

export function GitHubImport({
  repo,
  repos,
}: {
  repo: string | undefined;
  repos: RepositorySummary[];
}): ReactNode {
  const [days, setDays] = useState(365);
  const [budget, setBudget] = useState("");
  const budgetUsd = readUsd(budget);
  const query = useApi(
    listImports,
    { repo },
    { poll: (data) => (data?.imports.some(isUnderWay) ? POLL_MS : false) },
  );
  const imported = query.data?.imports.reduce((sum, each) => sum + each.imported, 0);
  useEffect(() => {
    if (imported) void queryClient.invalidateQueries({ queryKey: [getAddressRate.path] });
  }, [imported]);

  const names = repos
    .filter((each) => !each.isRemoved && (!repo || each.repo.toLowerCase() === repo.toLowerCase()))
    .map((each) => each.repo);
  const action: Column<Row> = {
    header: "Action",
    kind: "actions",
    cell: (row) => <Start {...row} days={days} budgetUsd={budgetUsd} />,
  };
  return (
    <Section
      title="Import from GitHub"
      description="Reads the review threads of closed pull requests: reactions, resolutions and whether the code changed. It is safe to repeat."
      actions={
        <Select label="How far back" hideLabel options={REACHES} value={days} onChange={setDays} />
      }
    >
      <div className="row">
        <TextField
          label="Budget for reading replies, in dollars"
          placeholder="0"
          inputMode="decimal"
          description="A model reads people's replies for their reasons until this is spent. Left blank, no model is called."
          error={budgetUsd === null ? "Enter an amount, such as 2 or 0.5." : undefined}
          value={budget}
          onChange={setBudget}
        />
      </div>
      <Loaded query={query}>
        {({ imports }) => (
          <Table
            label="Imports from GitHub"
            columns={[...COLUMNS, action]}
            rows={names.map((name) => ({
              repo: name,
              progress: imports.find((each) => each.repo === name),
            }))}
            rowKey={(row) => row.repo}
          />
        )}
      </Loaded>
    </Section>
  );
}
