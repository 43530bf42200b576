import { Pencil, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";

import {
  deleteLearning,
  type LearningView,
  rateLearning,
} from "../../../src/contract/api/learnings.ts";
import type { LearningStatus } from "../../../src/contract/learning.ts";
import { useAction } from "../../ui/api.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { useMe } from "../../ui/session.ts";
import { standingOf } from "./learning-form.tsx";

const CONFIRM_LABELS: Record<LearningStatus, string> = {
  candidate: "Confirm",
  suspended: "Confirm",
  active: "Renew",
  expired: "Renew",
  off: "Turn on",
};

interface DialogProps {
  repo: string;
  id: string;
  revision: number;
  onClose: () => void;
}

function TurnOff({ repo, id, onClose }: DialogProps): ReactNode {
  const [reason, setReason] = useState("");
  const rate = useAction(rateLearning, {
    success: standingOf,
    inlineError: true,
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={`Turn ${id} off?`}
      submitLabel="Turn off"
      action={rate}
      onSubmit={() => rate.mutate({ repo, id, rating: "down", reason: reason.trim() || undefined })}
      onClose={onClose}
    >
      <p>Reviews stop using it at once. You can turn it on again.</p>
      <TextField label="Why (optional)" value={reason} onChange={setReason} autoFocus />
    </FormDialog>
  );
}

function Delete({ repo, id, revision, onClose }: DialogProps): ReactNode {
  const remove = useAction(deleteLearning, { success: `${id} deleted.`, inlineError: true });
  return (
    <FormDialog
      title={`Delete ${id}?`}
      submitLabel="Delete"
      danger
      action={remove}
      onSubmit={() => remove.mutate({ repo, id, revision })}
      onClose={onClose}
    >
      <p>It is never drafted or consolidated again. This cannot be undone.</p>
    </FormDialog>
  );
}

interface Props {
  repo: string;
  learning: LearningView;
  onEdit: () => void;
}

export function LearningControls({ repo, learning, onEdit }: Props): ReactNode {
  const { id, status, level, revision } = learning;
  const mayReword = useMe().isAdmin || level !== "install";
  const [dialog, setDialog] = useState<"off" | "delete">();
  const opened = { repo, id, revision, onClose: () => setDialog(undefined) };
  const confirm = useAction(rateLearning, { success: standingOf });
  return (
    <div className="row">
      <Button
        size="small"
        variant={status === "candidate" || status === "suspended" ? "primary" : undefined}
        isPending={confirm.isPending}
        onPress={() => confirm.mutate({ repo, id, revision, rating: "up" })}
      >
        {CONFIRM_LABELS[status]}
      </Button>
      {status !== "off" && (
        <Button size="small" onPress={() => setDialog("off")}>
          Turn off
        </Button>
      )}
      {mayReword && (
        <>
          <IconButton label={`Edit ${id}`} icon={<Pencil />} size="small" onPress={onEdit} />
          <IconButton
            label={`Delete ${id}`}
            icon={<Trash2 />}
            size="small"
            onPress={() => setDialog("delete")}
          />
        </>
      )}
      {dialog === "off" && <TurnOff {...opened} />}
      {dialog === "delete" && <Delete {...opened} />}
    </div>
  );
}
