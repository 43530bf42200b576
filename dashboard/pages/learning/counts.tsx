import type { ReactNode } from "react";

import { getAddressRate } from "../../../src/contract/api/insights.ts";
import { useApi } from "../../ui/api.ts";
import { formatCount, plural } from "../../ui/format.ts";
import { Incomplete } from "../../ui/incomplete.tsx";
import { Stat, Stats } from "../../ui/stat.tsx";
import { Loaded, Notice } from "../../ui/states.tsx";

export function Counts({ repo }: { repo: string | undefined }): ReactNode {
  const totals = useApi(getAddressRate, { repo }, { keepPrevious: true });
  return (
    <Loaded query={totals}>
      {({ kept, edited, dropped, fixAccept, noise, dryDecisions, incomplete }) => (
        <div className="stack">
          <Stats>
            <Stat label="Kept" value={formatCount(kept)}>
              Staged, posted as is
            </Stat>
            <Stat label="Edited" value={formatCount(edited)}>
              Staged, reworded
            </Stat>
            <Stat label="Dropped" value={formatCount(dropped)}>
              Staged, not ticked
            </Stat>
            <Stat label="Accepted" value={formatCount(fixAccept)}>
              Posted, fixed or rated up
            </Stat>
            <Stat label="Noise" value={formatCount(noise)}>
              Posted, then rejected
            </Stat>
            <Stat label="Dry run" value={formatCount(dryDecisions)}>
              Counted apart
            </Stat>
          </Stats>
          {dryDecisions > 0 && (
            <Notice>
              {plural(dryDecisions, "decision was", "decisions were")} made in a dry run, when
              nothing reached GitHub. They feed recall, suggested rules and the filter like any
              other, but are in no other count and no rate.
            </Notice>
          )}
          {incomplete && <Incomplete />}
        </div>
      )}
    </Loaded>
  );
}
