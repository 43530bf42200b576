import { getRouteApi } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { getInsights } from "../../../src/contract/api/insights.ts";
import { useApi } from "../../ui/api.ts";
import { Page } from "../../ui/page.tsx";
import { RepoPicker } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { Loaded } from "../../ui/states.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { Headline, Rates } from "./headline.tsx";
import { Outcomes } from "./outcomes.tsx";
import { PreferenceFilter } from "./preference-filter.tsx";
import { PromotedRules } from "./promoted-rules.tsx";
import type { InsightsSearch } from "./route.ts";
import { Trends } from "./trends.tsx";

const route = getRouteApi("/insights");

const WINDOWS = ([7, 30, 90] as const).map((value) => ({ value, label: `${value} days` }));

export function InsightsPage(): ReactNode {
  const { repo, days = 30, tab, kind } = route.useSearch();
  const setSearch = useSetSearch<InsightsSearch>();
  const query = useApi(getInsights, { repo, windowDays: days }, { keepPrevious: true });
  const actions = (
    <>
      <RepoPicker />
      <Segmented
        label="Period"
        options={WINDOWS}
        value={days}
        onChange={(days) => setSearch({ days })}
      />
    </>
  );
  return (
    <Page
      title="Insights"
      description="What reviews caught, missed and cost. Days are in UTC."
      actions={actions}
    >
      <Loaded query={query}>
        {(insights) => (
          <>
            <Headline insights={insights} repo={repo} />
            <Tabs
              label="Insights"
              value={tab}
              onChange={(tab) => setSearch({ tab })}
              tabs={[
                {
                  id: "rates",
                  label: "Rates",
                  content: (
                    <>
                      <Rates insights={insights} />
                      <Trends insights={insights} />
                    </>
                  ),
                },
                {
                  id: "outcomes",
                  label: "Outcomes",
                  content: <Outcomes repo={repo} days={days} kind={kind} />,
                },
                {
                  id: "rules",
                  label: "Rules",
                  count: insights.promotedRules,
                  content: <PromotedRules repo={repo} />,
                },
                {
                  id: "filter",
                  label: "Filter and replay",
                  content: <PreferenceFilter repo={repo} state={insights.filter} />,
                },
              ]}
            />
          </>
        )}
      </Loaded>
    </Page>
  );
}
