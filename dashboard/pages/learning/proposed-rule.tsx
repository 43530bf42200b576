import { Sparkles } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { z } from "zod";

import {
  type acceptSuggestion,
  dismissSuggestion,
  draftSuggestion,
  type Suggestion,
} from "../../../src/contract/api/suggestions.ts";
import { MAX_RULE_CHARS } from "../../../src/contract/guidance.ts";
import { useAction } from "../../ui/api.ts";
import { BacktestResult, LiveBacktest } from "../../ui/backtest.tsx";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { NotReached } from "../../ui/not-reached.tsx";
import { overriddenRepo } from "../../ui/skill-names.ts";
import { Failed, Notice } from "../../ui/states.tsx";
import type { TextDraft } from "../../ui/text-draft.ts";
import { Checkbox } from "../../ui/toggles.tsx";

interface DismissProps {
  signature: string;
  onDismissed: () => void;
  onClose: () => void;
}

function Dismiss({ signature, onDismissed, onClose }: DismissProps): ReactNode {
  const [note, setNote] = useState("");
  const dismiss = useAction(dismissSuggestion, {
    success: "Dismissed. Undo it under “Show dismissed”.",
    onSuccess: onDismissed,
    inlineError: true,
  });
  return (
    <FormDialog
      title="Dismiss this suggestion?"
      submitLabel="Dismiss"
      action={dismiss}
      onSubmit={() => dismiss.mutate({ signature, text: note })}
      onClose={onClose}
    >
      <p>It is not suggested again, however often the complaint recurs. You can undo this.</p>
      <TextField
        label="Why (optional)"
        value={note}
        onChange={setNote}
        maxLength={MAX_RULE_CHARS}
        autoFocus
      />
    </FormDialog>
  );
}

interface Props {
  suggestion: Suggestion;
  canDraft: boolean;
  wording: TextDraft;
  accept: {
    isPending: boolean;
    error: Error | null;
    mutate: (input: z.input<typeof acceptSuggestion.input>) => void;
  };
}

export function ProposedRule({ suggestion, canDraft, wording, accept }: Props): ReactNode {
  const { signature, draft, draftFailure, target, warning } = suggestion;
  const text = wording.text.trim();
  // Holds the words that were agreed to, so that a changed warning asks again.
  const [agreedTo, setAgreedTo] = useState<string | null>(null);
  const acknowledged = agreedTo === warning;
  const [isDismissing, setDismissing] = useState(false);
  const write = useAction(draftSuggestion, {
    inlineError: true,
    onSuccess: (answer) => !answer.draftFailure && !answer.drafting && wording.discard(),
  });
  const isDrafting = write.isPending || suggestion.drafting;
  function requestDraft(): void {
    const own = wording.isEdited && text !== "" ? text : undefined;
    write.mutate({ signature, text: own, redraft: draft !== null || draftFailure !== null });
  }
  return (
    <div className="stack">
      <TextField
        label="Rule"
        rows={2}
        placeholder={canDraft ? "Write it, or have it drafted with one model call." : "Write it."}
        description={!wording.isEdited && draft?.reason}
        value={wording.text}
        onChange={wording.edit}
        maxLength={MAX_RULE_CHARS}
        isReadOnly={isDrafting}
      />
      {draftFailure && !isDrafting && <Notice tone="danger">No draft: {draftFailure}</Notice>}
      {wording.isEdited && text !== "" ? (
        <LiveBacktest text={text} repo={overriddenRepo(target)} />
      ) : (
        <BacktestResult backtest={suggestion.backtest} />
      )}
      {warning && text !== "" && (
        <Notice tone="warning">
          <p>{warning}</p>
          <Checkbox isSelected={acknowledged} onChange={(on) => setAgreedTo(on ? warning : null)}>
            Every repository may see this rule
          </Checkbox>
        </Notice>
      )}
      <NotReached repos={suggestion.notReached} />
      <Failed error={accept.error ?? write.error} />
      <div className="row">
        <Button
          variant={text === "" ? undefined : "primary"}
          isDisabled={text === "" || isDrafting || (warning !== null && !acknowledged)}
          isPending={accept.isPending}
          onPress={() => accept.mutate({ signature, text, target, acknowledged })}
        >
          Accept
        </Button>
        {canDraft && (
          <Button icon={<Sparkles />} isPending={isDrafting} onPress={requestDraft}>
            {draft ? "Redraft" : "Draft a rule"}
          </Button>
        )}
        <Button variant="quiet" onPress={() => setDismissing(true)}>
          Dismiss
        </Button>
        <span className="muted small">
          Goes to: <strong>{suggestion.skillName}</strong>
        </span>
      </div>
      {isDismissing && (
        <Dismiss
          signature={signature}
          onDismissed={wording.discard}
          onClose={() => setDismissing(false)}
        />
      )}
    </div>
  );
}
