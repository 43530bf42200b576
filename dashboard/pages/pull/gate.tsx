import { type ReactNode, useState } from "react";

import { type GateResult, overrideGate } from "../../../src/contract/api/gate.ts";
import type { PullDetail } from "../../../src/contract/api/runs.ts";
import { useAction } from "../../ui/api.ts";
import { Badge, type Tone } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { humanize } from "../../ui/format.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { useMe } from "../../ui/session.ts";
import { shortSha } from "./runs.ts";

const TONES: Record<GateResult["state"], Tone> = {
  passed: "success",
  overridden: "warning",
  exempt: "neutral",
  blocked: "danger",
  unreviewed: "danger",
  waiting: "info",
};

const MODES = {
  advisory: "Advisory: the check never fails.",
  enforce: "Enforced: the check fails until this passes.",
};

function OverrideDialog({ pull, onClose }: { pull: PullDetail; onClose: () => void }): ReactNode {
  const { repo, number } = pull;
  // The head that the person looked at. The API refuses if a push has replaced it.
  const [headSha] = useState(pull.headSha);
  const [reason, setReason] = useState("");
  const override = useAction(overrideGate, {
    success: "Overrode the gate.",
    onSuccess: onClose,
    inlineError: true,
  });
  return (
    <FormDialog
      title="Override the gate"
      submitLabel="Override"
      danger
      action={override}
      canSubmit={reason.trim() !== ""}
      onSubmit={() => override.mutate({ repo, number, reason, headSha })}
      onClose={onClose}
    >
      <p>
        The gate passes for <code>{shortSha(headSha)}</code> only. Your name and reason go on the
        check and in the audit log.
      </p>
      <TextField label="Reason" value={reason} onChange={setReason} autoFocus />
    </FormDialog>
  );
}

export function Gate({ pull }: { pull: PullDetail }): ReactNode {
  const { gate, state, author } = pull;
  const me = useMe();
  const [isOverriding, setOverriding] = useState(false);
  if (!gate) return null;
  const holds = state === "open" && ["blocked", "unreviewed", "waiting"].includes(gate.state);
  return (
    <section aria-label="Gate" className="stack tight">
      <div className="row spread">
        <h2>Gate</h2>
        <Badge tone={TONES[gate.state]}>{humanize(gate.state)}</Badge>
      </div>
      <Markdown>{gate.reason}</Markdown>
      {holds && (
        <p className="muted small">
          {me.dryRun ? "In a dry run GitHub is shown no check." : MODES[gate.mode]}
          {author.id === me.id && " Only someone other than the author can override it."}
        </p>
      )}
      {holds && author.id !== me.id && (
        <div className="row">
          <Button size="small" onPress={() => setOverriding(true)}>
            Override
          </Button>
        </div>
      )}
      {isOverriding && <OverrideDialog pull={pull} onClose={() => setOverriding(false)} />}
    </section>
  );
}
