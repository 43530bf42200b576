import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { listLearnings } from "../../../src/contract/api/learnings.ts";
import { listSuggestions } from "../../../src/contract/api/suggestions.ts";
import { useApi } from "../../ui/api.ts";
import { plural } from "../../ui/format.ts";
import { Notice } from "../../ui/states.tsx";

/** What else needs a person's word. Each has its own page, which reports a failure to read it. */
export function AlsoWaiting({ repo }: { repo: string | undefined }): ReactNode {
  const suggested = useApi(listSuggestions, { repo, limit: 1 }).data?.open ?? 0;
  const candidates = useApi(listLearnings, { repo, status: "candidate" }).data?.learnings ?? [];
  const homes = Map.groupBy(candidates, (learning) => learning.repo ?? learning.learnedIn[0]);
  if (suggested === 0 && homes.size === 0) return null;
  return (
    <Notice>
      <div className="row">
        Also waiting:
        {suggested > 0 && (
          <Link to="/learning" search={{ repo, tab: "suggested" }}>
            {plural(suggested, "suggested rule")}
          </Link>
        )}
        {[...homes].map(([home, { length }]) => (
          <Link key={home ?? ""} to="/learning" search={{ repo: home, status: "candidate" }}>
            {plural(length, "learning")} to confirm{home && ` in ${home}`}
          </Link>
        ))}
      </div>
    </Notice>
  );
}
