import { type KeyboardEvent, type ReactNode, useState } from "react";

import { MAX_SUGGESTION_LENGTH, MAX_TITLE_LENGTH } from "../../../src/contract/api/staging.ts";
import { Button } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { TextField } from "../../ui/field.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Notice } from "../../ui/states.tsx";
import { Checkbox } from "../../ui/toggles.tsx";
import { editOf, faultOf, isEdited, tickOf, UNEDITED, UNTOUCHED, useDrafts } from "./drafts.ts";
import { SuggestedChange } from "./finding-code.tsx";
import type { Finding } from "./runs.ts";

function SuggestionEditor({ finding }: { finding: Finding }): ReactNode {
  const drafts = useDrafts([finding]);
  const { suggestion = finding.suggestion } = drafts.of(finding);
  const change = (code: string | null | undefined): void =>
    drafts.change([finding], { suggestion: code, isTicked: true });
  if (finding.suggestion === null) return null;
  return (
    <>
      <Checkbox
        isSelected={suggestion !== null}
        onChange={(isKept) => change(isKept ? undefined : null)}
      >
        Include the suggested change
      </Checkbox>
      {suggestion !== null && (
        <TextField
          label={`Suggested change of ${finding.label}`}
          hideLabel
          mono
          rows={Math.min(suggestion.split("\n").length + 1, 20)}
          maxLength={MAX_SUGGESTION_LENGTH}
          value={suggestion}
          onChange={change}
        />
      )}
    </>
  );
}

function Editor({ finding, onDone }: { finding: Finding; onDone: () => void }): ReactNode {
  const drafts = useDrafts([finding]);
  const draft = drafts.of(finding);
  const text = draft.body ?? finding.body;
  // Only as it opens: coming back from another field must leave the caret where it is put.
  const [wasLeft, setLeft] = useState(false);

  function onKeyDown({ key, ctrlKey, metaKey, nativeEvent }: KeyboardEvent): void {
    if (nativeEvent.isComposing) return;
    if (key === "Escape" || (key === "Enter" && (ctrlKey || metaKey))) onDone();
  }
  function restore(): void {
    drafts.change([finding], UNEDITED);
    onDone();
  }

  return (
    <div className="stack tight" onKeyDown={onKeyDown}>
      <TextField
        label={`Title of ${finding.label}`}
        hideLabel
        maxLength={MAX_TITLE_LENGTH}
        placeholder={finding.title}
        value={draft.title ?? finding.title}
        onChange={(title) => drafts.change([finding], { title, isTicked: true })}
      />
      <TextField
        label={`Text of ${finding.label}`}
        hideLabel
        rows={Math.min(Math.max(text.split("\n").length + 1, 4), 20)}
        value={text}
        error={faultOf(text)}
        onChange={(body) => drafts.change([finding], { body, isTicked: true })}
        onFocus={({ target }) => {
          if (!wasLeft) target.setSelectionRange(text.length, text.length);
        }}
        onBlur={() => setLeft(true)}
        autoFocus
      />
      <SuggestionEditor finding={finding} />
      <div className="row">
        <span className="grow muted small">
          Markdown. Kept in this browser as you type. <kbd>Esc</kbd> finishes.
        </span>
        {isEdited(finding, draft) && (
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
  const draft = useDrafts([finding]).of(finding);
  if (isEditing) return <Editor finding={finding} onDone={onDone} />;
  const edits = finding.status === "staged" ? tickOf(finding, draft) : undefined;
  const { body = finding.body, suggestion = finding.suggestion } = edits ?? {};
  const fault = faultOf(edits?.body);
  return (
    <>
      {body.trim() && <Markdown>{body}</Markdown>}
      {fault && <p className="field-error">{fault}</p>}
      {suggestion !== null && <SuggestedChange code={suggestion} />}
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
