import type { ReactNode } from "react";

import { retryFailedRuns } from "../../../src/contract/api/recovery.ts";
import type { RunView } from "../../../src/contract/api/runs.ts";
import { type PagedList, useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { plural } from "../../ui/format.ts";
import { OutageNotice } from "../../ui/outage.tsx";
import { Notice } from "../../ui/states.tsx";

function countOf(
  runs: RunView[],
  { hasMore }: PagedList<RunView>,
  one: string,
  many: string,
): string {
  return `${hasMore ? "At least " : ""}${plural(runs.length, one, many)}`;
}

/** One notice for each service that running runs wait for. */
export function Outages({ active }: { active: PagedList<RunView> }): ReactNode {
  const byService = Map.groupBy(active.data ?? [], ({ outage }) => outage?.service);
  return [...byService.values()].map((runs) => {
    const outage = runs.at(-1)?.outage;
    return (
      outage && (
        <OutageNotice
          key={outage.service}
          outage={outage}
          waiting={countOf(runs, active, "run waits", "runs wait")}
        />
      )
    );
  });
}

export function FailedRuns({
  repo,
  failed,
}: {
  repo: string | undefined;
  failed: PagedList<RunView>;
}): ReactNode {
  const retry = useAction(retryFailedRuns, {
    success: ({ retried }) =>
      retried > 0 ? `Retrying ${plural(retried, "run")}.` : "No failed run is left to retry.",
  });
  if (!failed.data?.length) return null;
  const button = (
    <Button size="small" isPending={retry.isPending} onPress={() => retry.mutate({ repo })}>
      Retry failed runs
    </Button>
  );
  return (
    <Notice tone="warning" action={button}>
      {countOf(failed.data, failed, "run of an open pull request", "runs of open pull requests")}{" "}
      failed.
    </Notice>
  );
}
