import { type ReactNode, useState } from "react";

import { listModels, type PullDetail, startRun } from "../../../src/contract/api/runs.ts";
import { Effort, type Verb } from "../../../src/contract/vocabulary.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { Segmented } from "../../ui/segmented.tsx";
import { optionsOf, Select } from "../../ui/select.tsx";
import { Failed } from "../../ui/states.tsx";

const VERBS = [
  { value: "review", label: "Review" },
  { value: "describe", label: "Description" },
] as const;

interface Props {
  pull: Pick<PullDetail, "repo" | "number"> & { isReviewed: boolean };
  onStarted: (runId: string) => void;
  onClose: () => void;
}

export function RunDialog({ pull, onStarted, onClose }: Props): ReactNode {
  const { repo, number, isReviewed } = pull;
  const [verb, setVerb] = useState<Verb>("review");
  const [effort, setEffort] = useState<Effort>();
  const [model, setModel] = useState<string>();
  const { data: priced, error, refetch } = useApi(listModels, {});
  const others = priced?.models.filter((name) => name !== priced.default) ?? [];
  const start = useAction(startRun, {
    inlineError: true,
    onSuccess({ runId }) {
      onStarted(runId);
      onClose();
    },
  });
  return (
    <FormDialog
      title="Start a run"
      submitLabel="Start"
      action={start}
      onSubmit={() => start.mutate({ repo, number, verb, effort, model })}
      onClose={onClose}
    >
      <Segmented label="Kind of run" options={VERBS} value={verb} onChange={setVerb} />
      <Select<Effort | undefined>
        label="Effort"
        options={[
          { value: undefined, label: "By the size of the change" },
          ...optionsOf(Effort.options),
        ]}
        value={effort}
        onChange={setEffort}
      />
      <Select<string | undefined>
        label="Model"
        options={[
          { value: undefined, label: priced ? `${priced.default} (default)` : "The default" },
          ...others.map((name) => ({ value: name, label: name })),
        ]}
        value={model}
        onChange={setModel}
      />
      <Failed error={error} onRetry={refetch} />
      <p className="muted">
        It is paid from the budget, and waits here until someone posts it.
        {isReviewed &&
          verb === "review" &&
          " This head was reviewed already, so it is a second opinion. Only another effort or model can confirm a finding."}
      </p>
    </FormDialog>
  );
}
