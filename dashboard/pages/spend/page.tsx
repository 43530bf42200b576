import { getRouteApi } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { getBudget } from "../../../src/contract/api/spend.ts";
import { useApi } from "../../ui/api.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Page } from "../../ui/page.tsx";
import { RepoPicker } from "../../ui/repo-picker.tsx";
import { useMe } from "../../ui/session.ts";
import { Loaded } from "../../ui/states.tsx";
import { ByDay, ByRepository } from "./breakdowns.tsx";
import { Caps, Stoppages } from "./caps.tsx";
import { Ledger } from "./ledger.tsx";
import { RefusedRuns } from "./refused-runs.tsx";

const route = getRouteApi("/spend");

const POLL_MS = 10_000;

export function SpendPage(): ReactNode {
  const { repo, days = 30 } = route.useSearch();
  const { isAdmin } = useMe();
  const budget = useApi(getBudget, { repo, days }, { keepPrevious: true, poll: POLL_MS });
  const actions = (
    <>
      <RepoPicker />
      <ButtonLink to="/settings" search={{ tab: "budget" }}>
        {isAdmin ? "Change caps" : "See caps"}
      </ButtonLink>
    </>
  );
  return (
    <Page
      title="Spend"
      description="What model calls cost. Days and months are in UTC."
      actions={actions}
    >
      <Loaded query={budget}>
        {(report) => (
          <>
            <Stoppages report={report} />
            <Caps report={report} />
            <RefusedRuns repo={repo} />
            <ByDay report={report} days={days} />
            <ByRepository report={report} />
            <Ledger repo={repo} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
