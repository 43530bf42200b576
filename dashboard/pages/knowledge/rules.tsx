import { ListChecks, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { addRule, deleteRule, editRule, listRules } from "../../../src/contract/api/knowledge.ts";
import { MAX_RULE_CHARS, MAX_RULE_NAME_CHARS, type Rule } from "../../../src/contract/guidance.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { LiveBacktest } from "../../ui/backtest.tsx";
import { Badge } from "../../ui/badge.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { useMe } from "../../ui/session.ts";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Switch } from "../../ui/toggles.tsx";

import styles from "./knowledge.module.css";

interface Props {
  /** Without it, the install-wide rules. */
  repo?: string;
}

function RuleForm({
  repo,
  rule,
  onClose,
}: Props & { rule?: Rule; onClose: () => void }): ReactNode {
  const [name, setName] = useState(rule?.name ?? "");
  const [text, setText] = useState(rule?.text ?? "");
  const saved = { success: "Rule saved.", inlineError: true, onSuccess: onClose };
  const add = useAction(addRule, saved);
  const edit = useAction(editRule, saved);
  return (
    <FormDialog
      title={rule ? "Edit the rule" : `New rule for ${repo ?? "every repository"}`}
      submitLabel="Save"
      canSubmit={name.trim() !== "" && text.trim() !== ""}
      action={rule ? edit : add}
      onSubmit={() =>
        rule ? edit.mutate({ repo, id: rule.id, name, text }) : add.mutate({ repo, name, text })
      }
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
    </FormDialog>
  );
}

function RuleControls({ repo, rule }: Props & { rule: Rule }): ReactNode {
  const { id, name, enabled } = rule;
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const close = (): void => setDialog(undefined);
  const toggle = useAction(editRule);
  const remove = useAction(deleteRule, { success: "Rule deleted.", inlineError: true });
  return (
    <div className="row">
      <Switch
        aria-label={`Use ${name}`}
        isSelected={toggle.isPending ? !!toggle.variables.enabled : enabled}
        onChange={(on) => toggle.mutate({ repo, id, enabled: on })}
      />
      <IconButton
        label={`Edit ${name}`}
        icon={<Pencil />}
        size="small"
        onPress={() => setDialog("edit")}
      />
      <IconButton
        label={`Delete ${name}`}
        icon={<Trash2 />}
        size="small"
        onPress={() => setDialog("delete")}
      />
      {dialog === "edit" && <RuleForm repo={repo} rule={rule} onClose={close} />}
      {dialog === "delete" && (
        <FormDialog
          title={`Delete “${name}”?`}
          submitLabel="Delete"
          danger
          action={remove}
          onSubmit={() => remove.mutate({ repo, id })}
          onClose={close}
        >
          <p>This cannot be undone. To keep it outside reviews, switch it off instead.</p>
        </FormDialog>
      )}
    </div>
  );
}

export function Rules({ repo }: Props): ReactNode {
  const mayEdit = useMe().isAdmin || repo !== undefined;
  const list = useApi(listRules, { repo });
  const [isAdding, setAdding] = useState(false);
  const add = mayEdit && (
    <Button variant={repo ? "primary" : undefined} icon={<Plus />} onPress={() => setAdding(true)}>
      {repo ? "New rule" : "New install-wide rule"}
    </Button>
  );
  const empty = repo ? (
    <Empty title="No rules yet" icon={<ListChecks />}>
      Add one here, or commit <code>.winnow/rules.md</code> to the repository.
    </Empty>
  ) : (
    <Empty title="No install-wide rules" />
  );
  return (
    <Section
      title={repo ? `Rules of ${repo}` : "Install-wide rules"}
      description={
        repo
          ? "Breaking one is a finding. Those of a rules file show under Context preview."
          : "They hold in every repository, before its own. Only an admin changes them."
      }
      actions={add}
    >
      <Loaded query={list}>
        {({ rules }) =>
          rules.length === 0 ? (
            empty
          ) : (
            <Card flush>
              {rules.map((rule) => (
                <article key={rule.id} className={styles.entry} aria-label={rule.name}>
                  <div className={rule.enabled ? undefined : "muted"}>
                    <div className="row">
                      <h3>{rule.name}</h3>
                      {!rule.enabled && <Badge>Disabled</Badge>}
                    </div>
                    <Markdown>{rule.text}</Markdown>
                  </div>
                  {mayEdit && <RuleControls repo={repo} rule={rule} />}
                </article>
              ))}
            </Card>
          )
        }
      </Loaded>
      {isAdding && <RuleForm repo={repo} onClose={() => setAdding(false)} />}
    </Section>
  );
}
