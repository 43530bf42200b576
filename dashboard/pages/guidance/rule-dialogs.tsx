import { type ReactNode, useState } from "react";

import { addRule, deleteRule, editRule } from "../../../src/contract/api/knowledge.ts";
import { MAX_RULE_CHARS, MAX_RULE_NAME_CHARS, type Rule } from "../../../src/contract/guidance.ts";
import { useAction } from "../../ui/api.ts";
import { LiveBacktest } from "../../ui/backtest.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Overtaken } from "../../ui/overtaken.tsx";
import { Notice } from "../../ui/states.tsx";
import { TextDiff } from "../../ui/text-diff.tsx";
import { warnOfBudget } from "./warn-of-budget.ts";

type Wording = Pick<Rule, "name" | "text">;

function wordingOf({ name, text }: Wording): Wording {
  return { name, text };
}

function linesOf({ name, text }: Wording): string {
  return `${name.trim()}\n${text.trim()}\n`;
}

interface FormProps {
  repo: string | undefined;
  /** As it is saved now. Undefined for a new rule, and once someone has deleted it. */
  rule: Rule | undefined;
  onClose: () => void;
}

export function RuleForm({ repo, rule, onClose }: FormProps): ReactNode {
  const [base, setBase] = useState(rule);
  const [name, setName] = useState(rule?.name ?? "");
  const [text, setText] = useState(rule?.text ?? "");
  const saved = {
    success: "Rule saved.",
    inlineError: true,
    onSuccess(answer: { warnings: string[] }): void {
      warnOfBudget(answer);
      onClose();
    },
  };
  const add = useAction(addRule, saved);
  const edit = useAction(editRule, saved);
  const save = rule ? edit : add;
  const isOvertaken =
    base && rule && !edit.isPending && ![base, { name, text }].map(linesOf).includes(linesOf(rule));
  function submit(): void {
    if (rule) edit.mutate({ repo, id: rule.id, name, text, editedFrom: wordingOf(rule) });
    else add.mutate({ repo, name, text });
  }
  function keepMine(): void {
    setBase(rule);
    edit.reset();
  }
  return (
    <FormDialog
      title={base ? "Edit the rule" : `New rule for ${repo ?? "every repository"}`}
      submitLabel="Save"
      canSubmit={name.trim() !== "" && text.trim() !== "" && !isOvertaken}
      action={isOvertaken ? undefined : save}
      onSubmit={submit}
      onClose={onClose}
    >
      <TextField
        label="Name"
        value={name}
        onChange={setName}
        maxLength={MAX_RULE_NAME_CHARS}
        autoFocus
      />
      <TextField
        label="Rule"
        rows={4}
        placeholder="Amounts are whole cents, never floats."
        value={text}
        onChange={setText}
        maxLength={MAX_RULE_CHARS}
      />
      <LiveBacktest text={text} repo={repo} />
      {isOvertaken && (
        <Overtaken keepLabel="Keep my text" onKeep={keepMine}>
          <p>Someone changed this rule while you were editing. Saving your text replaces this:</p>
          <TextDiff before={linesOf(base)} after={linesOf(rule)} />
        </Overtaken>
      )}
      {base && !rule && (
        <Notice tone="warning">
          Someone deleted this rule while you were editing. Saving adds it again.
        </Notice>
      )}
    </FormDialog>
  );
}

export function DeleteRule({ repo, rule, onClose }: FormProps & { rule: Rule }): ReactNode {
  const remove = useAction(deleteRule, {
    success: "Rule deleted.",
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Delete “${rule.name}”?`}
      submitLabel="Delete"
      danger
      action={remove}
      onSubmit={() => remove.mutate({ repo, id: rule.id, editedFrom: wordingOf(rule) })}
      onClose={onClose}
    >
      <Markdown>{rule.text}</Markdown>
      <p className="muted">
        This cannot be undone. To keep it outside reviews, switch it off instead.
      </p>
    </FormDialog>
  );
}
