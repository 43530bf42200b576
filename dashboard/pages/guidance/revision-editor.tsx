import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Conflict } from "../../ui/conflict.tsx";
import { DiscardEdit } from "../../ui/discard-edit.tsx";
import { TextField } from "../../ui/field.tsx";
import { formatCount } from "../../ui/format.ts";
import { MarkdownEditor } from "../../ui/markdown-editor.tsx";
import { Failed } from "../../ui/states.tsx";
import { type TextDraft, useTextDraft } from "../../ui/text-draft.ts";
import { authorOf, type Revisioned } from "./revisioned.ts";

const MAX_MESSAGE_CHARS = 500;

interface Props {
  document: Revisioned;
  /** Shown in place of the editor while there is no text. `start` opens the editor on some. */
  empty: (start: (text: string) => void) => ReactNode;
}

export function RevisionEditor({ document, empty }: Props): ReactNode {
  const { markdown, saved, maxChars } = document;
  const draft = useTextDraft(document.id, markdown);
  const [message, setMessage] = useState("");
  const save = useMutation({
    mutationFn: ({ text }: TextDraft) => document.save({ markdown: text, message }),
    onSuccess() {
      draft.discard();
      setMessage("");
    },
  });
  if (markdown === null && !draft.isEdited) return empty(draft.edit);

  const isTooLong = draft.text.length > maxChars;
  const isBlank = draft.text.trim() === "";
  const canSave = draft.isEdited && !draft.isOutdated && !isTooLong && !isBlank;
  const toolbar = (
    <>
      {draft.isEdited && <Badge tone="warning">{isBlank ? "Blank" : "Unsaved"}</Badge>}
      <span className={isTooLong ? "field-error" : "muted small"}>
        {formatCount(draft.text.length)} of {formatCount(maxChars)} characters
      </span>
    </>
  );
  return (
    <div className="stack">
      <MarkdownEditor
        label={document.label}
        value={draft.text}
        onChange={draft.edit}
        isReadOnly={save.isPending}
        toolbar={toolbar}
      />
      {draft.isOutdated && saved && !save.isPending && (
        <Conflict draft={draft} mayOverwrite>
          {authorOf(saved)} saved revision {saved.revision} while you were editing.
        </Conflict>
      )}
      {/* A refusal for a changed text is told as the conflict above. */}
      {draft.isEdited && save.variables?.saved === draft.saved && <Failed error={save.error} />}
      <form
        className="row"
        onSubmit={(event) => {
          event.preventDefault();
          if (canSave && !save.isPending) save.mutate(draft);
        }}
      >
        <div className="grow">
          <TextField
            label="What changed"
            hideLabel
            placeholder="What changed (optional)"
            value={message}
            onChange={setMessage}
            maxLength={MAX_MESSAGE_CHARS}
          />
        </div>
        {draft.isEdited && <DiscardEdit draft={draft} />}
        <Button
          type="submit"
          variant="primary"
          isDisabled={!canSave && !save.isPending}
          isPending={save.isPending}
        >
          Save
        </Button>
      </form>
    </div>
  );
}
