import { type ReactNode, useState } from "react";

import { listModels, startRun } from "../../../src/contract/api/runs.ts";
import { Effort, Verb } from "../../../src/contract/vocabulary.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { optionsOf, Select } from "../../ui/select.tsx";
import { readPullReference } from "./pull-reference.ts";

const DEFAULT = { value: undefined, label: "Default" };

function asOptions(names: string[]): { value: string; label: string }[] {
  return names.map((name) => ({ value: name, label: name }));
}

interface Props {
  repos: string[];
  preferred: string | undefined;
  onClose: () => void;
}

export function StartRun({ repos, preferred, onClose }: Props): ReactNode {
  const installedAs = (name?: string): string | undefined =>
    repos.find((repo) => repo.toLowerCase() === name?.toLowerCase());
  const [chosen, setChosen] = useState(installedAs(preferred) ?? repos[0] ?? "");
  const [typed, setTyped] = useState("");
  const [error, setError] = useState<string>();
  const [verb, setVerb] = useState<Verb>("review");
  const [effort, setEffort] = useState<Effort>();
  const [model, setModel] = useState<string>();
  const models = useApi(listModels, {}).data?.models ?? [];
  const start = useAction(startRun, { inlineError: true, success: "Started.", onSuccess: onClose });

  const reference = readPullReference(typed);
  const repo = installedAs(reference?.repo) ?? reference?.repo ?? chosen;
  function submit(): void {
    if (reference) start.mutate({ repo, number: reference.number, verb, effort, model });
    else setError("Give a number such as 12, or the pull request's address.");
  }

  return (
    <FormDialog
      title="Start a run"
      submitLabel="Start"
      onSubmit={submit}
      action={start}
      onClose={onClose}
    >
      <p className="muted">
        It is paid from the budget and then staged: nothing reaches GitHub until someone posts it.
      </p>
      <TextField
        label="Pull request"
        placeholder="Its number, or its address on GitHub"
        value={typed}
        onChange={(text) => {
          setTyped(text);
          setError(undefined);
        }}
        error={error}
        autoFocus
      />
      <Select
        label="Repository"
        options={asOptions(reference?.repo ? [repo] : repos)}
        value={repo}
        onChange={setChosen}
        isDisabled={reference?.repo !== undefined}
      />
      <div className="row">
        <Select label="Job" options={optionsOf(Verb.options)} value={verb} onChange={setVerb} />
        <Select
          label="Effort"
          options={[DEFAULT, ...optionsOf(Effort.options)]}
          value={effort}
          onChange={setEffort}
        />
        <Select
          label="Model"
          options={[DEFAULT, ...asOptions(models)]}
          value={model}
          onChange={setModel}
        />
      </div>
    </FormDialog>
  );
}
