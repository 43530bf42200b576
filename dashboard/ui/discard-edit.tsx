import { type ReactNode, useState } from "react";

import { Button } from "./button.tsx";
import { FormDialog } from "./dialog.tsx";
import { TextDiff } from "./text-diff.tsx";
import type { TextDraft } from "./text-draft.ts";

/** A button that shows what would be lost before it discards an edit. */
export function DiscardEdit({ draft }: { draft: TextDraft }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  return (
    <>
      <Button variant="quiet" onPress={() => setAsking(true)}>
        Discard
      </Button>
      {isAsking && (
        <FormDialog
          title="Discard your unsaved changes?"
          submitLabel="Discard"
          danger
          wide
          onSubmit={() => {
            setAsking(false);
            draft.discard();
          }}
          onClose={() => setAsking(false)}
        >
          <TextDiff before={draft.base} after={draft.text} />
        </FormDialog>
      )}
    </>
  );
}
