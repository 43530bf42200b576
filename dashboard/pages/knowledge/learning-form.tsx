import { type ReactNode, useState } from "react";

import {
  addLearning,
  editLearning,
  type LearningView,
} from "../../../src/contract/api/learnings.ts";
import {
  type LearningKind,
  type LearningLevel,
  MAX_LEARNING_CHARS,
} from "../../../src/contract/learning.ts";
import { useAction } from "../../ui/api.ts";
import { LiveBacktest } from "../../ui/backtest.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { type Option, Select } from "../../ui/select.tsx";
import { useMe } from "../../ui/session.ts";

const KINDS: Option<LearningKind>[] = [
  { value: "fact", label: "Fact: a claim for the judge to check" },
  { value: "avoid", label: "Avoid: something not to raise" },
  { value: "prefer", label: "Prefer: something to look for" },
];

const LEVELS: Option<LearningLevel>[] = [
  { value: "repository", label: "This repository" },
  { value: "pull_request", label: "One pull request" },
  { value: "install", label: "Every repository that may share its memory" },
];

export function standingOf({ learning }: { learning: LearningView }): string {
  const { id, status, awaits } = learning;
  return status === "candidate" ? `${id} awaits ${awaits}.` : `${id} is ${status}.`;
}

interface Props {
  repo: string;
  /** The one to edit. Without it, a new one is added. */
  learning?: LearningView;
  onClose: () => void;
}

export function LearningForm({ repo, learning, onClose }: Props): ReactNode {
  const { isAdmin } = useMe();
  const [text, setText] = useState(learning?.text ?? "");
  const [scope, setScope] = useState(learning?.scope ?? "");
  const [kind, setKind] = useState(learning?.kind ?? "fact");
  const [level, setLevel] = useState(learning?.level ?? "repository");
  const [pull, setPull] = useState("");
  const saved = { success: standingOf, inlineError: true, onSuccess: onClose };
  const add = useAction(addLearning, saved);
  const edit = useAction(editLearning, saved);
  const needsPull = !learning && level === "pull_request";
  const digits = /^#?([1-9]\d{0,8})$/.exec(pull.trim())?.[1];
  const isTooLong = text.trim().length > MAX_LEARNING_CHARS;
  function submit(): void {
    const wording = { repo, text, kind, scope: scope.trim() || null };
    if (learning) edit.mutate({ ...wording, id: learning.id });
    else add.mutate({ ...wording, level, number: needsPull ? Number(digits) : undefined });
  }
  return (
    <FormDialog
      title={learning ? `Edit ${learning.id}` : "New learning"}
      submitLabel="Save"
      canSubmit={text.trim() !== "" && !isTooLong && (!needsPull || digits !== undefined)}
      action={learning ? edit : add}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        label="Learning"
        rows={3}
        placeholder="The gateway validates every request body before a handler sees it."
        description={
          learning && learning.status !== "active" && "Saving an edit also activates it."
        }
        error={isTooLong ? `A learning holds at most ${MAX_LEARNING_CHARS} characters.` : undefined}
        value={text}
        onChange={setText}
        autoFocus
      />
      <Select label="Kind" options={KINDS} value={kind} onChange={setKind} />
      <TextField
        label="Path prefix"
        placeholder="src/billing"
        description="Leave it blank to cover every file."
        value={scope}
        onChange={setScope}
        mono
      />
      {!learning && (
        <Select
          label="Applies to"
          options={LEVELS.filter(({ value }) => isAdmin || value !== "install")}
          value={level}
          onChange={setLevel}
        />
      )}
      {needsPull && (
        <TextField
          label="Pull request number"
          inputMode="numeric"
          error={pull.trim() && !digits ? "Write a number, such as 12." : undefined}
          value={pull}
          onChange={setPull}
        />
      )}
      {!isTooLong && (
        <LiveBacktest text={text} scope={scope} repo={level === "install" ? undefined : repo} />
      )}
    </FormDialog>
  );
}
