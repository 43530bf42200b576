import { type ReactNode, useState } from "react";

import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { type RunChoice, RunOptions } from "../../ui/run-options.tsx";
import { Select } from "../../ui/select.tsx";
import { useStartRun } from "../../ui/start-run.tsx";
import { readPullReference } from "./pull-reference.ts";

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
  const [choice, setChoice] = useState<RunChoice>({ verb: "review" });

  const reference = readPullReference(typed);
  const repo = installedAs(reference?.repo) ?? reference?.repo ?? chosen;
  const { dialog, warning, start } = useStartRun(
    { repo, number: reference?.number },
    { success: "Started.", onSuccess: onClose },
  );
  function submit(): void {
    if (reference) start({ repo, number: reference.number, ...choice });
    else setError("Give a number such as 12, or the pull request's address.");
  }

  return (
    <FormDialog title="Start a run" {...dialog} onSubmit={submit} onClose={onClose}>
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
        options={(reference?.repo ? [repo] : repos).map((name) => ({ value: name, label: name }))}
        value={repo}
        onChange={setChosen}
        isDisabled={reference?.repo !== undefined}
      />
      <RunOptions value={choice} onChange={setChoice} />
      {warning}
    </FormDialog>
  );
}
