import { type ReactNode, useState } from "react";

import type { PullDetail } from "../../../src/contract/api/runs.ts";
import { rateFinding } from "../../../src/contract/api/verdicts.ts";
import { findingLabel } from "../../../src/contract/finding-content.ts";
import { MAX_NOTE_LENGTH, type Rating } from "../../../src/contract/verdict.ts";
import { useAction } from "../../ui/api.ts";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { reachOfDismissal } from "../../ui/finding-words.ts";
import { formatCount } from "../../ui/format.ts";
import { ReasonSelect } from "../../ui/reason-select.tsx";
import { useMe } from "../../ui/session.ts";
import { Title } from "../../ui/title.tsx";
import type { Finding } from "./runs.ts";

interface Props {
  pull: PullDetail;
  finding: Finding;
  rating: Rating;
  onClose: () => void;
}

function consequenceOf({ pull, finding, rating }: Props, raterId: number, reason?: string): string {
  if (rating === "up") return "Later reviews are shown what the team wants more of.";
  const isBlocking = pull.gate?.blocking.map(findingLabel).includes(finding.label);
  if (pull.author.id === raterId && (finding.isProtected || isBlocking)) {
    return "This is your pull request and the finding is blocking or protected, so your word does not close it. The judge checks your note against the code, and concedes or upholds.";
  }
  return reachOfDismissal(finding, reason);
}

export function RateDialog(props: Props): ReactNode {
  const { finding, rating, onClose } = props;
  const { repo, number, label } = finding;
  const me = useMe();
  const [reason, setReason] = useState<string>();
  const [note, setNote] = useState("");
  const rate = useAction(rateFinding, {
    success: `Rated ${label} ${rating}.`,
    onSuccess: onClose,
    inlineError: true,
  });
  const isTooLong = note.trim().length > MAX_NOTE_LENGTH;
  return (
    <FormDialog
      title={`Rate ${label} ${rating}`}
      submitLabel={`Rate ${rating}`}
      action={rate}
      canSubmit={!isTooLong}
      onSubmit={() => rate.mutate({ repo, number, finding: label, rating, reason, note })}
      onClose={onClose}
    >
      <p className="label">
        <Title>{finding.title}</Title>
      </p>
      <TextField
        label="Note"
        placeholder="Optional. What should the reviewer know?"
        value={note}
        onChange={setNote}
        error={isTooLong ? `At most ${formatCount(MAX_NOTE_LENGTH)} characters.` : undefined}
        autoFocus
      />
      <ReasonSelect rating={rating} placeholder="None given" value={reason} onChange={setReason} />
      <p className="muted">{consequenceOf(props, me.id, reason)}</p>
    </FormDialog>
  );
}
