import type { ReactNode } from "react";

import { listModels } from "../../src/contract/api/runs.ts";
import { Effort, type SkillVerb } from "../../src/contract/vocabulary.ts";
import { useApi } from "./api.ts";
import { Segmented } from "./segmented.tsx";
import { optionsOf, Select } from "./select.tsx";
import { Failed } from "./states.tsx";

const VERBS = [
  { value: "review", label: "Review" },
  { value: "describe", label: "Description" },
] as const;

const EFFORTS = [
  { value: undefined, label: "By the size of the change" },
  ...optionsOf(Effort.options),
];

export interface RunChoice {
  verb: SkillVerb;
  effort?: Effort;
  model?: string;
}

interface Props {
  value: RunChoice;
  onChange: (value: RunChoice) => void;
}

/** The fields of a form that starts a run. */
export function RunOptions({ value, onChange }: Props): ReactNode {
  const { data: priced, error, refetch } = useApi(listModels, {});
  const others = priced?.models.filter((name) => name !== priced.default) ?? [];
  return (
    <>
      <Segmented
        label="Kind of run"
        options={VERBS}
        value={value.verb}
        onChange={(verb) => onChange({ ...value, verb })}
      />
      <Select<Effort | undefined>
        label="Effort"
        options={EFFORTS}
        value={value.effort}
        onChange={(effort) => onChange({ ...value, effort })}
      />
      <Select<string | undefined>
        label="Model"
        options={[
          { value: undefined, label: priced ? `${priced.default} (default)` : "The default" },
          ...others.map((name) => ({ value: name, label: name })),
        ]}
        value={value.model}
        onChange={(model) => onChange({ ...value, model })}
      />
      <Failed error={error} onRetry={refetch} />
    </>
  );
}
