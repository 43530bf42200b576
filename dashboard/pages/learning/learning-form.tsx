import { type ReactNode, useState } from "react";

import {
  addLearning,
  editLearning,
  type LearningView,
  listLearnings,
} from "../../../src/contract/api/learnings.ts";
import {
  type LearningKind,
  type LearningLevel,
  MAX_LEARNING_CHARS,
} from "../../../src/contract/learning.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { LiveBacktest } from "../../ui/backtest.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Overtaken } from "../../ui/overtaken.tsx";
import { useRepos } from "../../ui/repo-picker.tsx";
import { type Option, Select } from "../../ui/select.tsx";
import { useMe } from "../../ui/session.ts";
import { Notice } from "../../ui/states.tsx";
import { LearningSummary } from "./learning-summary.tsx";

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

/** The learning as it is saved now: null once it is deleted. Until that is read, the one opened. */
function useCurrent(repo: string, opened: LearningView | undefined): LearningView | null {
  const read = useApi(listLearnings, { repo, id: opened?.id }, { enabled: opened !== undefined });
  if (!opened || read.data?.learnings.length === 0) return null;
  const latest = read.data?.learnings[0] ?? opened;
  return latest.revision > opened.revision ? latest : opened;
}

export function LearningForm({ repo: preferred, learning, onClose }: Props): ReactNode {
  const { isAdmin } = useMe();
  const repos = useRepos().data?.map((each) => ({ value: each.repo, label: each.repo })) ?? [];
  const [repo, setRepo] = useState(preferred);
  const current = useCurrent(preferred, learning);
  const [revision, setRevision] = useState(learning?.revision);
  const [text, setText] = useState(learning?.text ?? "");
  const [scope, setScope] = useState(learning?.scope ?? "");
  const [kind, setKind] = useState(learning?.kind ?? "fact");
  const [level, setLevel] = useState(learning?.level ?? "repository");
  const [pull, setPull] = useState("");
  const saved = { success: standingOf, inlineError: true, onSuccess: onClose };
  const add = useAction(addLearning, saved);
  const edit = useAction(editLearning, saved);
  const save = current ? edit : add;
  const isOvertaken =
    current !== null && current.revision !== revision && !edit.isPending && !edit.isSuccess;
  const needsPull = !current && level === "pull_request";
  const digits = /^#?([1-9]\d{0,8})$/.exec(pull.trim())?.[1];
  const isTooLong = text.trim().length > MAX_LEARNING_CHARS;
  function submit(): void {
    const wording = { repo, text, kind, scope: scope.trim() || null };
    if (current) edit.mutate({ ...wording, id: current.id, revision });
    else add.mutate({ ...wording, level, number: needsPull ? Number(digits) : undefined });
  }
  function keepMine(): void {
    setRevision(current?.revision);
    edit.reset();
  }
  return (
    <FormDialog
      title={learning ? `Edit ${learning.id}` : "New learning"}
      submitLabel="Save"
      canSubmit={
        text.trim() !== "" && !isTooLong && !isOvertaken && (!needsPull || digits !== undefined)
      }
      action={isOvertaken ? undefined : save}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        label="Learning"
        rows={3}
        placeholder="The gateway validates every request body before a handler sees it."
        description={
          current &&
          current.status !== "active" &&
          `It is ${current.status}. Saving an edit also activates it.`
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
      {!learning && repos.length > 1 && (
        <Select label="Repository" options={repos} value={repo} onChange={setRepo} />
      )}
      {!current && (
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
      {isOvertaken && (
        <Overtaken keepLabel="Keep my text" onKeep={keepMine}>
          <p>{current.id} changed while you were editing. It is now:</p>
          <LearningSummary learning={current} />
        </Overtaken>
      )}
      {learning && !current && (
        <Notice tone="warning">
          Someone deleted {learning.id} while you were editing. Saving adds a new learning.
        </Notice>
      )}
    </FormDialog>
  );
}
