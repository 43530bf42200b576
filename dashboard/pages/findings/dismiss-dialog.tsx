import { type ReactNode, useState } from "react";

import type { FindingView } from "../../../src/contract/api/findings.ts";
import { dismissFinding } from "../../../src/contract/api/verdicts.ts";
import { MAX_NOTE_LENGTH } from "../../../src/contract/verdict.ts";
import { useAction } from "../../ui/api.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { reachOfDismissal } from "../../ui/finding-words.ts";
import { ReasonSelect } from "../../ui/reason-select.tsx";
import { Title } from "../../ui/title.tsx";

function resultOf({ finding: { label, status } }: { finding: FindingView }): string {
  return status === "open" || status === "staged"
    ? `${label} stays ${status} until the judge has checked your reason, as this is your own pull request.`
    : `${label} is dismissed.`;
}

export function DismissDialog({
  finding,
  onClose,
}: {
  finding: FindingView;
  onClose: () => void;
}): ReactNode {
  const { repo, number, label, title } = finding;
  const [reason, setReason] = useState<string>();
  const [note, setNote] = useState("");
  const dismiss = useAction(dismissFinding, {
    inlineError: true,
    success: resultOf,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Dismiss ${label}`}
      submitLabel="Dismiss"
      canSubmit={reason !== undefined}
      onSubmit={() => dismiss.mutate({ repo, number, finding: label, reason, note })}
      action={dismiss}
      onClose={onClose}
    >
      <div>
        <strong>
          <Title>{title}</Title>
        </strong>
        <p className="muted">{reachOfDismissal(finding, reason)}</p>
      </div>
      <ReasonSelect
        rating="down"
        placeholder="Choose a reason"
        value={reason}
        onChange={setReason}
      />
      <TextField
        label="Note"
        description="Optional. The judge reads it when this file changes again."
        rows={3}
        maxLength={MAX_NOTE_LENGTH}
        value={note}
        onChange={setNote}
      />
    </FormDialog>
  );
}
