import { ListChecks, Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import { editRule, listRules } from "../../../src/contract/api/knowledge.ts";
import type { Rule } from "../../../src/contract/guidance.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { useMe } from "../../ui/session.ts";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Switch } from "../../ui/toggles.tsx";
import { DeleteRule, RuleForm } from "./rule-dialogs.tsx";
import { warnOfBudget } from "./warn-of-budget.ts";

import styles from "../../ui/entry.module.css";

interface Props {
  /** Without it, the install-wide rules. */
  repo?: string;
}

function RuleControls({
  repo,
  rule,
  onEdit,
}: Props & { rule: Rule; onEdit: () => void }): ReactNode {
  const { id, name, enabled } = rule;
  const [isDeleting, setDeleting] = useState(false);
  const toggle = useAction(editRule, { onSuccess: warnOfBudget });
  return (
    <div className="row">
      <Switch
        aria-label={`Use ${name}`}
        isSelected={toggle.isPending ? !!toggle.variables.enabled : enabled}
        onChange={(on) => toggle.mutate({ repo, id, enabled: on })}
      />
      <IconButton label={`Edit ${name}`} icon={<Pencil />} size="small" onPress={onEdit} />
      <IconButton
        label={`Delete ${name}`}
        icon={<Trash2 />}
        size="small"
        onPress={() => setDeleting(true)}
      />
      {isDeleting && <DeleteRule repo={repo} rule={rule} onClose={() => setDeleting(false)} />}
    </div>
  );
}

export function Rules({ repo }: Props): ReactNode {
  const mayEdit = useMe().isAdmin || repo !== undefined;
  const list = useApi(listRules, { repo });
  // Kept here and not in the row, which goes if someone deletes the rule meanwhile.
  const [editing, setEditing] = useState<{ id?: string }>();
  const add = mayEdit && (
    <Button variant={repo ? "primary" : undefined} icon={<Plus />} onPress={() => setEditing({})}>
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
          ? "Breaking one is a finding. Rules that are committed to the repository show under Repository files."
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
                  {mayEdit && (
                    <RuleControls repo={repo} rule={rule} onEdit={() => setEditing(rule)} />
                  )}
                </article>
              ))}
            </Card>
          )
        }
      </Loaded>
      {editing && (
        <RuleForm
          repo={repo}
          rule={list.data?.rules.find(({ id }) => id === editing.id)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Section>
  );
}
