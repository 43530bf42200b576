import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

import type { PullDetail, RunDetail } from "../../../src/contract/api/runs.ts";
import { Badge } from "../../ui/badge.tsx";
import { formatUsd } from "../../ui/format.ts";
import { RunStatusBadge } from "../../ui/run-status.tsx";
import { Time } from "../../ui/time.tsx";
import { runName } from "./runs.ts";

import styles from "./pull.module.css";

export function RunStatus({ run }: { run: RunDetail }): ReactNode {
  const { shortfall } = run;
  return (
    <>
      <RunStatusBadge run={run} />
      {shortfall !== null && <Badge tone="warning">Partial</Badge>}
    </>
  );
}

export function RunList({
  pull,
  shown,
}: {
  pull: PullDetail;
  shown: RunDetail | undefined;
}): ReactNode {
  if (pull.runs.length === 0) return null;
  // A second opinion has the round of the first, and may differ in nothing but its model.
  const namesModels = new Set(pull.runs.flatMap(({ model }) => model ?? [])).size > 1;
  return (
    <nav aria-label="Runs" className="stack tight">
      <div className="row spread">
        <h2>Runs</h2>
        <span className="muted small">{formatUsd(pull.costUsd)} in all</span>
      </div>
      <div className={styles.runs}>
        {pull.runs.map((run) => (
          <Link
            key={run.id}
            to="."
            search={{ run: run.id }}
            resetScroll={false}
            data-shown={run === shown || undefined}
          >
            <span className="row">
              <span className={styles.runName}>{runName(run)}</span>
              <RunStatus run={run} />
            </span>
            <span className="muted small">
              <Time at={run.createdAt} />
              {run.effort && ` · ${run.effort}`}
              {run.costUsd > 0 && ` · ${formatUsd(run.costUsd)}`}
            </span>
            {namesModels && run.model && <span className="muted small">{run.model}</span>}
          </Link>
        ))}
      </div>
    </nav>
  );
}
