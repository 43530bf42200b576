import type { ReactNode } from "react";

import { Badge } from "./badge.tsx";

/** Goes under totals that the API marks `incomplete`. */
export function Incomplete(): ReactNode {
  return (
    <p className="muted small">
      <Badge tone="warning">Incomplete</Badge> These totals count imported history, which may have
      gaps.
    </p>
  );
}
