import type { ReactNode } from "react";

import { Button } from "./button.tsx";
import { Notice } from "./states.tsx";

interface Props {
  keepLabel: string;
  /** Lets the form be saved over the other change. It saves nothing itself. */
  onKeep: () => void;
  /** What the other change was. */
  children: ReactNode;
}

/** Says in a form that someone else saved first. For a long text, `Conflict` can also merge. */
export function Overtaken({ keepLabel, onKeep, children }: Props): ReactNode {
  return (
    <div role="alert">
      <Notice tone="warning">
        <div className="stack">
          {children}
          <div className="row">
            <Button size="small" onPress={onKeep}>
              {keepLabel}
            </Button>
          </div>
        </div>
      </Notice>
    </div>
  );
}
