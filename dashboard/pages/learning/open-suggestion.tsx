import type { ReactNode } from "react";

import { addSkillRule } from "../../../src/contract/api/skills.ts";
import { acceptSuggestion, type Suggestion } from "../../../src/contract/api/suggestions.ts";
import { MAX_RULE_CHARS } from "../../../src/contract/guidance.ts";
import { useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Card } from "../../ui/page.tsx";
import { Notice } from "../../ui/states.tsx";
import { type TextDraft, useTextDraft } from "../../ui/text-draft.ts";
import { Evidence } from "./evidence.tsx";
import { ProposedRule } from "./proposed-rule.tsx";

import styles from "./suggestions.module.css";

export function SuggestionCard({
  suggestion,
  children,
}: {
  suggestion: Suggestion;
  children: ReactNode;
}): ReactNode {
  return (
    <Card flush>
      <article className={styles.suggestion} aria-label={suggestion.gist}>
        <Evidence suggestion={suggestion} />
        {children}
      </article>
    </Card>
  );
}

interface LeftProps {
  suggestion: Suggestion;
  wording: TextDraft;
  refusal: Error | null;
  onDone: () => void;
}

/** A person's wording for a suggestion that someone else has decided. */
function LeftOver({ suggestion, wording, refusal, onDone }: LeftProps): ReactNode {
  const { target, skillName, warning } = suggestion;
  const add = useAction(addSkillRule, { success: `Added to: ${skillName}.`, onSuccess: onDone });
  return (
    <div className="stack">
      <div role="alert">
        <Notice tone="warning">
          <p>Someone else decided on this suggestion first, so your text was not added.</p>
          {refusal && <p>{refusal.message}</p>}
        </Notice>
      </div>
      <TextField
        label="Your text"
        rows={2}
        description={warning}
        value={wording.text}
        onChange={wording.edit}
        maxLength={MAX_RULE_CHARS}
      />
      <div className="row">
        <Button
          isDisabled={wording.text.trim() === ""}
          isPending={add.isPending}
          onPress={() => add.mutate({ target, text: wording.text })}
        >
          Add it to {skillName} too
        </Button>
        <Button variant="quiet" onPress={onDone}>
          Discard it
        </Button>
      </div>
    </div>
  );
}

interface Props {
  suggestion: Suggestion;
  canDraft: boolean;
  /** It has left the list. Its card stays while it holds a person's text. */
  isGone: boolean;
}

export function OpenSuggestion({ suggestion, canDraft, isGone }: Props): ReactNode {
  const wording = useTextDraft(`suggestion:${suggestion.signature}`, suggestion.draft?.text ?? "");
  const accept = useAction(acceptSuggestion, {
    success: ({ added, skillName }) => `${added ? "Added to" : "Already in"}: ${skillName}.`,
    inlineError: true,
    onSuccess: wording.discard,
  });
  const isLeftOver = isGone && !accept.isPending;
  if (isLeftOver && !wording.isEdited && !accept.error) return null;
  function finish(): void {
    wording.discard();
    accept.reset();
  }
  return (
    <SuggestionCard suggestion={suggestion}>
      {isLeftOver ? (
        <LeftOver
          suggestion={suggestion}
          wording={wording}
          refusal={accept.error}
          onDone={finish}
        />
      ) : (
        <ProposedRule
          suggestion={suggestion}
          canDraft={canDraft}
          wording={wording}
          accept={accept}
        />
      )}
    </SuggestionCard>
  );
}
