import type { ReactNode } from "react";

import { plural } from "../../ui/format.ts";
import { Notice } from "../../ui/states.tsx";

/** The team rules that a change to a skill would take out of reviews. */
export function LostRules({ rules }: { rules: string[] }): ReactNode {
  if (rules.length === 0) return null;
  return (
    <Notice tone="warning">
      <strong>This removes {plural(rules.length, "team rule")}:</strong>
      <ul>
        {rules.map((rule, index) => (
          <li key={index}>{rule}</li>
        ))}
      </ul>
    </Notice>
  );
}
