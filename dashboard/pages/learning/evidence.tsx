import type { ReactNode } from "react";

import type { Suggestion } from "../../../src/contract/api/suggestions.ts";
import { DecidedFindings } from "../../ui/backtest.tsx";
import { SeverityBadge } from "../../ui/badge.tsx";
import { plural } from "../../ui/format.ts";
import { Title } from "../../ui/title.tsx";

const FINDINGS_IN_VIEW = 3;

export function Evidence({ suggestion }: { suggestion: Suggestion }): ReactNode {
  const { gist, severity, folder, evidence, findings } = suggestion;
  const earlier = findings.slice(FINDINGS_IN_VIEW);
  return (
    <div className="stack">
      <div className="stack tight">
        <div className="row">
          <h3>
            <Title>{gist}</Title>
          </h3>
          <SeverityBadge severity={severity} />
          {folder && <code>{folder}</code>}
        </div>
        <p className="muted">{evidence}</p>
      </div>
      <DecidedFindings label="Evidence" findings={findings.slice(0, FINDINGS_IN_VIEW)} />
      {earlier.length > 0 && (
        <details>
          <summary className="muted">{plural(earlier.length, "earlier finding")}</summary>
          <DecidedFindings label="Earlier evidence" findings={earlier} />
        </details>
      )}
    </div>
  );
}
