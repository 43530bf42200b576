import type { KeyboardEvent, ReactNode } from "react";

import { Button } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Notice } from "../../ui/states.tsx";
import { editOf, faultOf, UNTOUCHED, useDrafts } from "./drafts.ts";
import type { Finding } from "./runs.ts";

function Editor({ finding, onDone }: { finding: Finding; onDone: () => void }): ReactNode {
  const drafts = useDrafts([finding]);
  const draft = drafts.of(finding);
  const text = draft.body ?? finding.body;

  function onKeyDown({ key, ctrlKey, metaKey, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing) return;
    if (key === "Escape" || (key === "Enter" && (ctrlKey || metaKey))) onDone();
  }
  function restore(): void {
    drafts.change([finding], { body: undefined });
    onDone();
  }

  return (
    <div className="stack tight" onKeyDown={onKeyDown}>
      <TextField
        label={`Text of ${finding.label}`}
        hideLabel
        rows={Math.min(Math.max(text.split("\n").length + 1, 4), 20)}
        value={text}
        error={faultOf(text)}
        onChange={(body) => drafts.change([finding], { body, isTicked: true })}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        autoFocus
      />
      <div className="row">
        <span className="grow muted small">
          Markdown. Kept in this browser as you type. <kbd>Esc</kbd> finishes.
        </span>
        {editOf(finding, draft) !== undefined && (
          <Button size="small" onPress={restore}>
            Restore the original
          </Button>
        )}
        <Button size="small" onPress={onDone}>
          Done
        </Button>
      </div>
    </div>
  );
}

interface Props {
  finding: Finding;
  isEditing: boolean;
  onDone: () => void;
}

/** What the finding says, or will say once its edit is posted. */
export function FindingText({ finding, isEditing, onDone }: Props): ReactNode {
  const edit = editOf(finding, useDrafts([finding]).of(finding));
  if (isEditing) return <Editor finding={finding} onDone={onDone} />;
  if (finding.status !== "staged" || edit === undefined) return <Markdown>{finding.body}</Markdown>;
  const fault = faultOf(edit);
  return (
    <>
      {edit.trim() && <Markdown>{edit}</Markdown>}
      {fault && <p className="field-error">{fault}</p>}
    </>
  );
}

/** An edit outlives its finding's time on offer, as when someone else posted the run first. */
export function UnpostedEdit({ finding }: { finding: Finding }): ReactNode {
  const drafts = useDrafts([finding]);
  const edit = editOf(finding, drafts.of(finding));
  if (finding.status === "staged" || !edit?.trim()) return null;
  return (
    <Notice tone="warning">
      <div className="stack tight">
        <strong>Your edit was not posted</strong>
        <Markdown>{edit}</Markdown>
        <div className="row">
          <CopyButton text={edit} size="small" />
          <Button size="small" onPress={() => drafts.change([finding], UNTOUCHED)}>
            Discard
          </Button>
        </div>
      </div>
    </Notice>
  );
}
