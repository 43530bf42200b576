import { getRouteApi } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";
import { RepoPicker, WithRepo } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Tabs } from "../../ui/tabs.tsx";
import { Clusters } from "./clusters.tsx";
import { Consolidated } from "./consolidated.tsx";
import { Counts } from "./counts.tsx";
import { Decisions } from "./decisions.tsx";
import { History } from "./history.tsx";
import { Recall } from "./recall.tsx";
import type { LearningsSearch } from "./route.ts";

const route = getRouteApi("/learnings");

export function LearningsPage(): ReactNode {
  const { repo, tab, source } = route.useSearch();
  const setSearch = useSetSearch<LearningsSearch>();
  const recall = <WithRepo>{(chosen) => <Recall key={chosen} repo={chosen} />}</WithRepo>;
  return (
    <Page
      title="Learnings"
      description="What the team has decided, and what reviews remember of it."
      actions={<RepoPicker required={tab === "recall"} />}
    >
      <Counts repo={repo} />
      <Tabs
        label="Learnings"
        value={tab}
        onChange={(tab) => setSearch({ tab })}
        tabs={[
          {
            id: "decisions",
            label: "Decisions",
            content: <Decisions repo={repo} source={source} />,
          },
          { id: "clusters", label: "Clusters", content: <Clusters repo={repo} /> },
          { id: "recall", label: "Recall", content: recall },
          { id: "consolidated", label: "Consolidated", content: <Consolidated repo={repo} /> },
          { id: "history", label: "History", content: <History repo={repo} /> },
        ]}
      />
    </Page>
  );
}
