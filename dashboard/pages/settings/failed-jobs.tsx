import { type ReactNode, useState } from "react";

import {
  discardFailedJob,
  type FailedJobView,
  listFailedJobs,
  retryFailedJob,
} from "../../../src/contract/api/recovery.ts";
import { useAction, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { humanize } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

function Actions({ job: { id, summary } }: { job: FailedJobView }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const retry = useAction(retryFailedJob, { success: "The job is back on its queue." });
  const discard = useAction(discardFailedJob, { success: "Job discarded.", inlineError: true });
  return (
    <div className="row">
      <Button size="small" isPending={retry.isPending} onPress={() => retry.mutate({ id })}>
        Retry
      </Button>
      <Button size="small" variant="quiet" onPress={() => setAsking(true)}>
        Discard
      </Button>
      {isAsking && (
        <FormDialog
          title="Discard this job?"
          submitLabel="Discard"
          danger
          action={discard}
          onSubmit={() => discard.mutate({ id })}
          onClose={() => setAsking(false)}
        >
          <p>{summary}</p>
        </FormDialog>
      )}
    </div>
  );
}

const COLUMNS: Column<FailedJobView>[] = [
  {
    header: "Job",
    kind: "main",
    cell: ({ summary, reason }) => (
      <>
        <p className="label">{summary}</p>
        <p className="muted">{reason}</p>
      </>
    ),
  },
  { header: "Queue", cell: ({ queue }) => humanize(queue) },
  { header: "Failed", cell: ({ failedAt }) => <Time at={failedAt} /> },
  { header: "Actions", kind: "actions", cell: (job) => <Actions job={job} /> },
];

export function FailedJobs(): ReactNode {
  const jobs = usePaged(listFailedJobs, { limit: 25 }, (page) => page.jobs);
  return (
    <Section title="Failed jobs" description="Queue messages that ran out of retries.">
      <Paged list={jobs} empty={<Empty title="No job has failed" />}>
        {(rows) => (
          <Table label="Failed jobs" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />
        )}
      </Paged>
    </Section>
  );
}
