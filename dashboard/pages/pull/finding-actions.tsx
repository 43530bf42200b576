import { useNavigate } from "@tanstack/react-router";
import { Eye, GraduationCap, Pencil, RotateCcw, ThumbsDown, ThumbsUp } from "lucide-react";
import { type ReactNode, useState } from "react";

import type { PullDetail } from "../../../src/contract/api/runs.ts";
import { reopenFinding, unhideFinding } from "../../../src/contract/api/verdicts.ts";
import type { Rating } from "../../../src/contract/verdict.ts";
import { useAction } from "../../ui/api.ts";
import { Button, IconButton } from "../../ui/button.tsx";
import { useMe } from "../../ui/session.ts";
import { useShortcuts } from "../../ui/shortcuts.ts";
import { RateDialog } from "./rate-dialog.tsx";
import type { Finding } from "./runs.ts";
import { TeachDialog } from "./teach-dialog.tsx";

import styles from "./finding.module.css";

interface Props {
  pull: PullDetail;
  finding: Finding;
  /** The keyboard's shortcuts act on it. */
  isCurrent: boolean;
  onEdit: (() => void) | undefined;
}

export function isStanding({ status }: Finding): boolean {
  return status === "staged" || status === "open";
}

export function FindingActions({ pull, finding, isCurrent, onEdit }: Props): ReactNode {
  const { repo, number, label, status, verdicts } = finding;
  const me = useMe();
  const navigate = useNavigate();
  const [dialog, setDialog] = useState<Rating | "teach">();
  const close = (): void => setDialog(undefined);
  const isHidden = status === "hidden";
  const mine = verdicts.findLast(({ raterId }) => raterId === me.id)?.rating;

  const undo = useAction(isHidden ? unhideFinding : reopenFinding, {
    success: ({ finding: back }) => `${label} is now ${back.status}.`,
    onSuccess({ finding: back }) {
      const run = back.status === "staged" ? back.runId : undefined;
      void navigate({ to: ".", search: { run }, hash: label, resetScroll: false });
    },
  });
  function bringBack(): void {
    if (!isStanding(finding) && !undo.isPending) undo.mutate({ repo, number, finding: label });
  }
  const rate = (rating: Rating): (() => void) | undefined =>
    isHidden ? undefined : () => setDialog(rating);
  const teach = (): void => setDialog("teach");
  useShortcuts(
    isCurrent
      ? { e: onEdit, "+": rate("up"), "=": rate("up"), "-": rate("down"), t: teach, u: bringBack }
      : {},
  );

  return (
    <div className={styles.actions}>
      {onEdit && <IconButton label="Edit" size="small" icon={<Pencil />} onPress={onEdit} />}
      {!isStanding(finding) && (
        <Button
          size="small"
          icon={isHidden ? <Eye /> : <RotateCcw />}
          isPending={undo.isPending}
          onPress={bringBack}
        >
          {isHidden ? "Unhide" : "Reopen"}
        </Button>
      )}
      {!isHidden &&
        (["up", "down"] as const).map((rating) => (
          <IconButton
            key={rating}
            label={`Rate ${rating}`}
            size="small"
            icon={rating === "up" ? <ThumbsUp /> : <ThumbsDown />}
            aria-pressed={mine === rating}
            onPress={rate(rating)}
          />
        ))}
      <Button variant="quiet" size="small" icon={<GraduationCap />} onPress={teach}>
        Teach
      </Button>
      {dialog === "teach" && <TeachDialog finding={finding} onClose={close} />}
      {dialog && dialog !== "teach" && (
        <RateDialog pull={pull} finding={finding} rating={dialog} onClose={close} />
      )}
    </div>
  );
}
