import type { ReactNode } from "react";

import type { Outage } from "../../src/contract/vocabulary.ts";
import { Notice } from "./states.tsx";
import { Time } from "./time.tsx";

const SERVICES: Record<Outage["service"], string> = { github: "GitHub", model: "Anthropic" };

/** `waiting` says what waits, such as "3 runs wait". */
export function OutageNotice({ outage, waiting }: { outage: Outage; waiting: string }): ReactNode {
  return (
    <Notice tone="warning">
      <p role="status">
        <strong>
          {waiting} for {SERVICES[outage.service]}
        </strong>
        , which began to fail <Time at={outage.since} />. Winnow tries again by itself, so there is
        nothing to do.
      </p>
      <p className="small">The last try: {outage.detail}</p>
    </Notice>
  );
}
