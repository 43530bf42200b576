import { Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { addSkillRule, type Skill } from "../../../src/contract/api/skills.ts";
import { MAX_RULE_CHARS } from "../../../src/contract/guidance.ts";
import { useAction } from "../../ui/api.ts";
import { LiveBacktest } from "../../ui/backtest.tsx";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Section } from "../../ui/page.tsx";
import { overriddenRepo } from "../../ui/skill-names.ts";
import { Failed } from "../../ui/states.tsx";

export function QuickAdd({ skill: { target, markdown } }: { skill: Skill }): ReactNode {
  const [text, setText] = useState("");
  const add = useAction(addSkillRule, {
    success: ({ added }) => (added ? "Rule added." : "The skill has that rule already."),
    inlineError: true,
    onSuccess: () => setText(""),
  });
  const description =
    markdown === null
      ? "This starts the skill as a copy of the one that it replaces."
      : "It becomes the last bullet under “Team rules”.";
  return (
    <Section title="Add a rule" description={description}>
      <TextField
        label="New rule"
        hideLabel
        rows={2}
        placeholder="Don't ask for comments on private functions"
        value={text}
        onChange={setText}
        maxLength={MAX_RULE_CHARS}
        isReadOnly={add.isPending}
      />
      <LiveBacktest text={text} repo={overriddenRepo(target)} />
      <Failed error={add.error} />
      <div className="row">
        <Button
          icon={<Plus />}
          isDisabled={text.trim() === ""}
          isPending={add.isPending}
          onPress={() => add.mutate({ target, text })}
        >
          Add rule
        </Button>
      </div>
    </Section>
  );
}
