import { type ReactNode, useState } from "react";

import { getKnowledge, replaceKnowledge } from "../../../src/contract/api/knowledge.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { Badge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { Conflict } from "../../ui/conflict.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { DiscardEdit } from "../../ui/discard-edit.tsx";
import { MarkdownEditor } from "../../ui/markdown-editor.tsx";
import { Section } from "../../ui/page.tsx";
import { Failed, Loaded } from "../../ui/states.tsx";
import { TextDiff } from "../../ui/text-diff.tsx";
import { useTextDraft } from "../../ui/text-draft.ts";
import { warnOfBudget } from "./warn-of-budget.ts";

interface EditorProps {
  repo: string;
  markdown: string;
}

function Editor({ repo, markdown }: EditorProps): ReactNode {
  const draft = useTextDraft(`knowledge:${repo}`, markdown);
  const [isAsking, setAsking] = useState(false);
  const replace = useAction(replaceKnowledge, {
    success: "Rules and notes replaced.",
    inlineError: true,
    onSuccess(answer) {
      warnOfBudget(answer);
      draft.discard();
    },
  });
  // A refusal names a line or a change, which is mended in the editor and not in the dialog.
  const callbacks = { onSettled: () => setAsking(false) };
  return (
    <>
      <MarkdownEditor
        label="Knowledge document"
        value={draft.text}
        onChange={draft.edit}
        toolbar={draft.isEdited && <Badge tone="warning">Unsaved</Badge>}
      />
      {draft.isOutdated && !replace.isPending ? (
        <Conflict draft={draft}>The document changed while you were editing.</Conflict>
      ) : (
        replace.variables?.markdown === draft.text && <Failed error={replace.error} />
      )}
      <div className="row end">
        {draft.isEdited && <DiscardEdit draft={draft} />}
        <Button variant="primary" isDisabled={!draft.isEdited} onPress={() => setAsking(true)}>
          Replace from Markdown
        </Button>
      </div>
      {isAsking && (
        <FormDialog
          title={`Replace the rules and notes of ${repo}?`}
          submitLabel="Replace"
          wide
          action={replace}
          onSubmit={() => replace.mutate({ repo, markdown: draft.text }, callbacks)}
          onClose={() => setAsking(false)}
        >
          <p>A rule or note that the document no longer holds is deleted.</p>
          <TextDiff before={markdown} after={draft.text} />
        </FormDialog>
      )}
    </>
  );
}

export function KnowledgeDocument({ repo }: { repo: string }): ReactNode {
  const document = useApi(getKnowledge, { repo });
  return (
    <Section
      title="Rules and notes as Markdown"
      description="Edit them here, or copy them to an editor or an agent and paste the result back."
      actions={
        document.data && <CopyButton text={document.data.markdown}>Copy as Markdown</CopyButton>
      }
    >
      <Loaded query={document}>
        {({ markdown }) => <Editor repo={repo} markdown={markdown} />}
      </Loaded>
    </Section>
  );
}
