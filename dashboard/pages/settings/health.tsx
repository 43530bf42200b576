import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import {
  Health as Report,
  HEALTH_PATH,
  type HealthCheck,
} from "../../../src/contract/api/health.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { humanize, plural } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { useMe } from "../../ui/session.ts";
import { Loaded, Notice } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Title } from "../../ui/title.tsx";
import { FailedJobs } from "./failed-jobs.tsx";

const POLL_MS = 15_000;

/** A 503 carries a report too. */
async function readHealth(): Promise<Report> {
  const response = await fetch(HEALTH_PATH);
  return Report.parse(await response.json());
}

const UTC_TIME = /\d{4}-\d\d-\d\dT[\d:.]+Z/g;

/** A fix is a sentence or a command. */
function isSentence(fix: string): boolean {
  return /^[A-Z]/.test(fix);
}

const COLUMNS: Column<HealthCheck>[] = [
  { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
  {
    header: "Check",
    kind: "main",
    cell: ({ name, message, fix }) => (
      <>
        <span className="label">{name}</span>{" "}
        <span className="muted">
          <Title>{message.replaceAll(UTC_TIME, (time) => new Date(time).toLocaleString())}</Title>
        </span>
        {fix && <p>{isSentence(fix) ? fix : <code>{fix}</code>}</p>}
      </>
    ),
  },
  { header: "Group", cell: ({ group }) => humanize(group) },
];

function Checks({ label, checks }: { label: string; checks: HealthCheck[] }): ReactNode {
  if (checks.length === 0) return null;
  return (
    <Table
      label={label}
      columns={COLUMNS}
      rows={checks}
      rowKey={({ group, name }) => group + name}
    />
  );
}

function Summary({ ok, checks }: Report): ReactNode {
  if (!ok) return <Notice tone="danger">This install needs mending.</Notice>;
  if (checks.some(({ group, status }) => group === "jobs" && status !== "ok")) {
    return <Notice tone="warning">The install is set up, but some of its work is held up.</Notice>;
  }
  return <Notice tone="success">Bindings, migrations and secrets are in place.</Notice>;
}

export function Health(): ReactNode {
  const { isAdmin } = useMe();
  const health = useQuery({
    queryKey: [HEALTH_PATH],
    queryFn: readHealth,
    refetchInterval: POLL_MS,
  });
  return (
    <>
      <Section
        title="Health"
        description={
          <>
            For GitHub and the model as well, run <code>winnow doctor</code>.
          </>
        }
      >
        <Loaded query={health}>
          {({ ok, checks }) => {
            const passed = checks.filter(({ status }) => status === "ok");
            return (
              <>
                <Summary ok={ok} checks={checks} />
                <Checks
                  label="Checks to look at"
                  checks={checks.filter(({ status }) => status !== "ok")}
                />
                <details>
                  <summary>{plural(passed.length, "check")} passed</summary>
                  <Checks label="Checks that passed" checks={passed} />
                </details>
              </>
            );
          }}
        </Loaded>
      </Section>
      {isAdmin && <FailedJobs />}
    </>
  );
}
