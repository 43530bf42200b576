import type { ReactNode } from "react";

import { retryRefusedRuns } from "../../../src/contract/api/recovery.ts";
import { listRuns, type RunView } from "../../../src/contract/api/runs.ts";
import { useAction, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { plural } from "../../ui/format.ts";
import { PullLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Section } from "../../ui/page.tsx";
import { Failed, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Title } from "../../ui/title.tsx";

/** A retried run can be refused again, some time after the press. */
const POLL_MS = 3000;

function Refusal({ run }: { run: RunView }): ReactNode {
  return (
    <div className="stack tight">
      <PullLink repo={run.repo} number={run.number} run={run.id}>
        <Title>{run.title}</Title> <span className="muted">{`${run.repo}#${run.number}`}</span>
      </PullLink>
      <Markdown>{run.reason ?? ""}</Markdown>
    </div>
  );
}

const COLUMNS: Column<RunView>[] = [
  { header: "Pull request", kind: "main", cell: (run) => <Refusal run={run} /> },
  { header: "When", cell: (run) => <Time at={run.createdAt} /> },
];

export function RefusedRuns({ repo }: { repo: string | undefined }): ReactNode {
  const runs = usePaged(listRuns, { repo, group: "retryable", limit: 5 }, (page) => page.runs, {
    poll: POLL_MS,
  });
  const retry = useAction(retryRefusedRuns, {
    success: ({ retried }) =>
      retried > 0 ? `Retrying ${plural(retried, "run")}.` : "No refused run is left to retry.",
  });
  if (!runs.data?.length) return <Failed error={runs.error} onRetry={runs.refetch} />;
  const button = (
    <Button isPending={retry.isPending} onPress={() => retry.mutate({ repo })}>
      Retry refused runs
    </Button>
  );
  return (
    <Section
      title="Refused runs"
      description="Raise the cap that each names, then retry them."
      actions={button}
    >
      <Paged list={runs} empty={null}>
        {(rows) => (
          <Table label="Refused runs" columns={COLUMNS} rows={rows} rowKey={(run) => run.id} />
        )}
      </Paged>
    </Section>
  );
}
