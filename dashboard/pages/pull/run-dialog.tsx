import { type ReactNode, useState } from "react";

import type { PullDetail } from "../../../src/contract/api/runs.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { type RunChoice, RunOptions } from "../../ui/run-options.tsx";
import { useStartRun } from "../../ui/start-run.tsx";

interface Props {
  pull: Pick<PullDetail, "repo" | "number"> & { isReviewed: boolean };
  onStarted: (runId: string) => void;
  onClose: () => void;
}

export function RunDialog({ pull, onStarted, onClose }: Props): ReactNode {
  const { repo, number, isReviewed } = pull;
  const [choice, setChoice] = useState<RunChoice>({ verb: "review" });
  const { dialog, warning, start } = useStartRun(pull, {
    onSuccess({ runId }) {
      onStarted(runId);
      onClose();
    },
  });
  return (
    <FormDialog
      title="Start a run"
      {...dialog}
      onSubmit={() => start({ repo, number, ...choice })}
      onClose={onClose}
    >
      <RunOptions value={choice} onChange={setChoice} />
      <p className="muted">
        It is paid from the budget, and waits here until someone posts it.
        {isReviewed &&
          choice.verb === "review" &&
          " This head was reviewed already, so it is a second opinion. Only another effort or model can confirm a finding."}
      </p>
      {warning}
    </FormDialog>
  );
}
