import { applyPatch, structuredPatch } from "diff";
import { type ReactNode, useDeferredValue, useMemo } from "react";

import { Button } from "./button.tsx";
import { CopyButton } from "./copy-button.tsx";
import { Notice } from "./states.tsx";
import { TextDiff } from "./text-diff.tsx";
import type { TextDraft } from "./text-draft.ts";

const PATCH_OPTIONS = { context: 2, maxEditLength: 1000 };

/** Unlike an unfinished last line, a finished one can have lines added below it on both sides. */
function finished(text: string): string {
  return text.endsWith("\n") ? text : `${text}\n`;
}

interface Props {
  draft: TextDraft;
  /** Offers to keep the edit as it is, so that saving it overwrites the other change. */
  mayOverwrite?: boolean;
  /** What happened, in a sentence. */
  children: ReactNode;
}

/** Shows what was saved under an edit, and the ways on. None of them saves anything. */
export function Conflict({ draft, mayOverwrite, children }: Props): ReactNode {
  const { base, saved, text, rebase } = draft;
  const patch = useMemo(
    () => structuredPatch("", "", finished(base), finished(saved), "", "", PATCH_OPTIONS),
    [base, saved],
  );
  const mine = useDeferredValue(text);
  const merged = useMemo(() => patch && applyPatch(finished(mine), patch), [mine, patch]);
  return (
    <div role="alert">
      <Notice tone="warning">
        <div className="stack">
          <p>
            {children} Your text is still here.{" "}
            {merged ? "This changed:" : "This changed, too close to your own edit to merge:"}
          </p>
          <TextDiff before={base} after={saved} />
          <div className="row">
            {merged && (
              <Button variant="primary" size="small" onPress={() => rebase(merged)}>
                Merge into my text
              </Button>
            )}
            {mayOverwrite && (
              <Button size="small" onPress={() => rebase(text)}>
                Keep only my text
              </Button>
            )}
            <CopyButton size="small" text={text}>
              Copy my text
            </CopyButton>
          </div>
        </div>
      </Notice>
    </div>
  );
}
