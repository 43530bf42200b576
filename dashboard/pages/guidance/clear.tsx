import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { LostRules } from "./lost-rules.tsx";
import { type Revisioned } from "./revisioned.ts";

interface Props {
  document: Revisioned;
  /** What reviews do without it. */
  children: ReactNode;
}

export function Clear({ document, children }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const close = (): void => setAsking(false);
  const clear = useMutation({
    mutationFn: document.clear,
    onSuccess: close,
  });
  if (document.markdown === null) return null;
  return (
    <>
      <Button onPress={() => setAsking(true)}>Clear</Button>
      {isAsking && (
        <FormDialog
          title={`Clear “${document.label}”?`}
          submitLabel="Clear"
          danger
          action={clear}
          onSubmit={() => clear.mutate()}
          onClose={close}
        >
          <p>{children} Its history stays, so you can restore it.</p>
          <LostRules rules={document.teamRules} />
        </FormDialog>
      )}
    </>
  );
}
