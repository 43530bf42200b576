import { getRouteApi } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { listSuggestions } from "../../../src/contract/api/suggestions.ts";
import { useApi } from "../../ui/api.ts";
import { Page } from "../../ui/page.tsx";
import { RepoPicker, WithRepo } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Tabs } from "../../ui/tabs.tsx";
import { Clusters } from "./clusters.tsx";
import { Counts } from "./counts.tsx";
import { Decisions } from "./decisions.tsx";
import { History } from "./history.tsx";
import { Learnings } from "./learnings.tsx";
import { Misses } from "./misses.tsx";
import { Recall } from "./recall.tsx";
import type { LearningSearch } from "./route.ts";
import { Suggestions } from "./suggestions.tsx";

const route = getRouteApi("/learning");

export function LearningPage(): ReactNode {
  const search = route.useSearch();
  const { repo, tab, source, dismissed = false } = search;
  const setSearch = useSetSearch<LearningSearch>();
  const overview = useApi(listSuggestions, { repo, limit: 1 }).data;
  const suggested = (
    <>
      <Suggestions key={repo} repo={repo} overview={overview} showsDismissed={dismissed} />
      <Clusters repo={repo} />
    </>
  );
  const decisions = (
    <>
      <Counts repo={repo} />
      <Decisions repo={repo} source={source} />
    </>
  );
  const recall = <WithRepo>{(chosen) => <Recall key={chosen} repo={chosen} />}</WithRepo>;
  return (
    <Page
      title="Learning"
      description="What Winnow has learned and proposes, and the decisions that it learned from."
      actions={<RepoPicker required={tab === "recall"} />}
    >
      <Tabs
        label="Learning"
        value={tab}
        onChange={(tab) => setSearch({ tab })}
        tabs={[
          { id: "learnings", label: "Learnings", content: <Learnings {...search} /> },
          {
            id: "suggested",
            label: "Suggested rules",
            count: overview?.open || undefined,
            content: suggested,
          },
          { id: "decisions", label: "Decisions", content: decisions },
          { id: "misses", label: "Misses", content: <Misses repo={repo} /> },
          { id: "recall", label: "Recall", content: recall },
          { id: "history", label: "History", content: <History repo={repo} /> },
        ]}
      />
    </Page>
  );
}
