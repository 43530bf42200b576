import type { ReactNode } from "react";

import { Notice } from "./states.tsx";

/** The repositories that gave a rule its evidence, but would not get the rule. */
export function NotReached({ repos }: { repos: string[] }): ReactNode {
  if (repos.length === 0) return null;
  return (
    <Notice>
      The rule will not reach {new Intl.ListFormat("en").format(repos)}, where another skill is in
      force. Add it there under Guidance.
    </Notice>
  );
}
