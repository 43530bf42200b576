import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { Button } from "../../ui/button.tsx";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Card } from "../../ui/page.tsx";
import { Failed } from "../../ui/states.tsx";
import { TextDiff } from "../../ui/text-diff.tsx";
import type { TextDraft } from "../../ui/text-draft.ts";
import type { Revisioned } from "./revisioned.ts";

interface Props {
  document: Revisioned;
  built: TextDraft;
  children: ReactNode;
}

/** The model's draft against what is saved now. Only a person's press saves it. */
export function BuiltProfile({ document, built, children }: Props): ReactNode {
  const save = useMutation({
    mutationFn: () => document.save({ markdown: built.text, message: "Build with the model" }),
    onSuccess: built.discard,
  });
  const isFirst = document.markdown === null;
  return (
    <Card>
      <section className="stack" aria-label="The model's draft">
        <h3>The model's draft is not saved yet</h3>
        {!isFirst && <p className="muted">It would change the profile like this:</p>}
        {children}
        <TextDiff before={document.markdown ?? ""} after={built.text} />
        <Failed error={save.error} />
        <div className="row">
          <Button variant="primary" isPending={save.isPending} onPress={() => save.mutate()}>
            {isFirst ? "Save as the profile" : "Replace the profile"}
          </Button>
          <CopyButton text={built.text}>Copy the draft</CopyButton>
          <Button variant="quiet" onPress={built.discard}>
            Discard the draft
          </Button>
        </div>
      </section>
    </Card>
  );
}
