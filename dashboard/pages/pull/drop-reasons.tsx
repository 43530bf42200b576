import { type ReactNode, useState } from "react";

import { Drop } from "../../../src/contract/api/staging.ts";
import { MAX_NOTE_LENGTH } from "../../../src/contract/verdict.ts";
import { TextField } from "../../ui/field.tsx";
import { ReasonSelect } from "../../ui/reason-select.tsx";
import { Title } from "../../ui/title.tsx";
import type { Finding } from "./runs.ts";

const MAX_UNFOLDED = 3;

type Why = Pick<Drop, "reason" | "note">;

interface Reasons {
  dropOf: (finding: Finding) => Drop;
  change: (finding: Finding, why: Why) => void;
}

export function useDropReasons(): Reasons {
  const [given, setGiven] = useState<Record<string, Why>>({});
  return {
    dropOf: ({ id, revision }) => ({ id, revision, ...given[id] }),
    change: ({ id }, why) => setGiven((all) => ({ ...all, [id]: { ...all[id], ...why } })),
  };
}

export function DropReasons({ drops, reasons }: { drops: Finding[]; reasons: Reasons }): ReactNode {
  if (drops.length === 0) return null;
  return (
    <details open={drops.length <= MAX_UNFOLDED}>
      <summary>Say why you drop {drops.length === 1 ? "it" : "them"} (optional)</summary>
      <div className="stack">
        <p className="muted small">
          A reason also rates the finding down, which teaches Winnow more.
        </p>
        {drops.map((finding) => {
          const { reason, note = "" } = reasons.dropOf(finding);
          return (
            <div key={finding.id} role="group" aria-label={finding.label} className="stack tight">
              <strong>
                {finding.label} <Title>{finding.title}</Title>
              </strong>
              <div className="row">
                <ReasonSelect
                  rating="down"
                  placeholder="None given"
                  value={reason}
                  onChange={(value) =>
                    reasons.change(finding, { reason: Drop.shape.reason.parse(value) })
                  }
                />
                <div className="grow">
                  <TextField
                    label="Note"
                    maxLength={MAX_NOTE_LENGTH}
                    value={note}
                    onChange={(text) => reasons.change(finding, { note: text })}
                  />
                </div>
              </div>
            </div>
          );
        })}
      </div>
    </details>
  );
}
