import type { ReactNode } from "react";

import type { RunView } from "../../src/contract/api/runs.ts";
import { wasRejected } from "../../src/contract/rejection.ts";
import { StatusBadge } from "./badge.tsx";

function endingOf(run: RunView): string {
  const { status, isDry, url, fixedCount } = run;
  if (run.outage) return "held_up";
  if (wasRejected(run)) return "rejected";
  if (status !== "posted") return status;
  if (isDry) return "dry_run";
  return url === null && fixedCount === 0 ? "nothing_to_post" : status;
}

/** One word for a run, on every page. */
export function RunStatusBadge({ run }: { run: RunView }): ReactNode {
  return <StatusBadge status={endingOf(run)} />;
}
