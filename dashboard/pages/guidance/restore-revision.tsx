import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { FormDialog } from "../../ui/dialog.tsx";
import { TextDiff } from "../../ui/text-diff.tsx";
import { LostRules } from "./lost-rules.tsx";
import type { Revisioned } from "./revisioned.ts";

interface Props {
  document: Revisioned;
  revision: number;
  /** That revision's. */
  text: string;
  onClose: () => void;
}

/** Shows what restoring does to today's text, which is more than that revision once changed. */
export function RestoreRevision({ document, revision, text, onClose }: Props): ReactNode {
  const restore = useMutation({ mutationFn: document.restore, onSuccess: onClose });
  const words = text.replaceAll(/\s+/g, " ");
  return (
    <FormDialog
      title={`Restore revision ${revision}?`}
      submitLabel="Restore"
      wide
      action={restore}
      onSubmit={() => restore.mutate(revision)}
      onClose={onClose}
    >
      <LostRules rules={document.teamRules.filter((rule) => !words.includes(rule))} />
      <p>It becomes a new revision, and today's text stays in the history. This changes:</p>
      <TextDiff before={document.markdown ?? ""} after={text} />
    </FormDialog>
  );
}
