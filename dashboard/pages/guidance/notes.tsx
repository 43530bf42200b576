import { type ReactNode, useState } from "react";

import { listNotes, saveNote } from "../../../src/contract/api/knowledge.ts";
import { NoteKind } from "../../../src/contract/guidance.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { Conflict } from "../../ui/conflict.tsx";
import { DiscardEdit } from "../../ui/discard-edit.tsx";
import { humanize } from "../../ui/format.ts";
import { MarkdownEditor } from "../../ui/markdown-editor.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { Failed, Loaded } from "../../ui/states.tsx";
import { useTextDraft } from "../../ui/text-draft.ts";
import { warnOfBudget } from "./warn-of-budget.ts";

import styles from "../../ui/entry.module.css";

const HINTS: Record<NoteKind, string> = {
  conventions: "How code is named, laid out and tested here.",
  patterns: "The usual way to do a recurring thing, and ways to avoid.",
  architecture: "The parts of the system, and which may depend on which.",
  custom_rules: "Anything else that a reviewer must know.",
};

function Note({ repo, kind, text }: { repo: string; kind: NoteKind; text: string }): ReactNode {
  const title = humanize(kind);
  const draft = useTextDraft(`note:${repo}:${kind}`, text);
  const [isEditing, setEditing] = useState(draft.isEdited);
  const save = useAction(saveNote, {
    success: "Note saved.",
    inlineError: true,
    onSuccess(answer) {
      warnOfBudget(answer);
      draft.discard();
      setEditing(false);
    },
  });
  if (!isEditing) {
    const verb = text ? "Edit" : "Write";
    return (
      <article className={styles.entry} aria-label={title}>
        <div>
          <h3>{title}</h3>
          {text ? <Markdown>{text}</Markdown> : <p className="muted">{HINTS[kind]}</p>}
        </div>
        <Button size="small" aria-label={`${verb} ${title}`} onPress={() => setEditing(true)}>
          {verb}
        </Button>
      </article>
    );
  }
  return (
    <article className={styles.entry} aria-label={title} data-editing>
      <h3>{title}</h3>
      <MarkdownEditor
        label={title}
        placeholder={HINTS[kind]}
        value={draft.text}
        onChange={draft.edit}
        isReadOnly={save.isPending}
        autoFocus
        toolbar={<span className="muted small">Saving it blank deletes it</span>}
      />
      {draft.isOutdated && !save.isPending && (
        <Conflict draft={draft} mayOverwrite>
          The note was saved while you were editing.
        </Conflict>
      )}
      {save.variables?.editedFrom === text && <Failed error={save.error} />}
      <div className="row end">
        {draft.isEdited ? (
          <DiscardEdit draft={draft} />
        ) : (
          <Button variant="quiet" onPress={() => setEditing(false)}>
            Cancel
          </Button>
        )}
        <Button
          variant="primary"
          isDisabled={!draft.isEdited || draft.isOutdated}
          isPending={save.isPending}
          onPress={() => save.mutate({ repo, kind, text: draft.text, editedFrom: text })}
        >
          Save
        </Button>
      </div>
    </article>
  );
}

export function Notes({ repo }: { repo: string }): ReactNode {
  const list = useApi(listNotes, { repo });
  return (
    <Section
      title="Notes"
      description="Background for reviewers and the judge, given after the rules."
    >
      <Loaded query={list}>
        {({ notes }) => (
          <Card flush>
            {NoteKind.options.map((kind) => (
              <Note
                key={kind}
                repo={repo}
                kind={kind}
                text={notes.find((note) => note.kind === kind)?.text ?? ""}
              />
            ))}
          </Card>
        )}
      </Loaded>
    </Section>
  );
}
