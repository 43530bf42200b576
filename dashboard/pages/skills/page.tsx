import { getRouteApi } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { listSuggestions } from "../../../src/contract/api/suggestions.ts";
import { useApi } from "../../ui/api.ts";
import { Page } from "../../ui/page.tsx";
import { RepoPicker, WithRepo } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Tabs } from "../../ui/tabs.tsx";
import { Library } from "./library.tsx";
import { Profile } from "./profile.tsx";
import { ReviewSkill } from "./review-skill.tsx";
import type { SkillsSearch } from "./route.ts";
import { Suggestions } from "./suggestions.tsx";

const route = getRouteApi("/skills");

export function SkillsPage(): ReactNode {
  const { repo, target, dismissed = false, ...search } = route.useSearch();
  const tab = search.tab ?? (target ? "skill" : "suggested");
  const setSearch = useSetSearch<SkillsSearch>();
  const overview = useApi(listSuggestions, { repo, limit: 1 }).data;
  return (
    <Page
      title="Skills"
      description="How Winnow reviews, and the rules that your decisions suggest."
      actions={tab !== "library" && <RepoPicker required={tab !== "suggested"} />}
    >
      <Tabs
        label="Skills"
        value={tab}
        onChange={(tab) => setSearch({ tab })}
        tabs={[
          {
            id: "suggested",
            label: "Suggested rules",
            count: overview?.open || undefined,
            content: <Suggestions repo={repo} overview={overview} showsDismissed={dismissed} />,
          },
          { id: "skill", label: "Review skill", content: <ReviewSkill tier={target ?? "team"} /> },
          { id: "library", label: "Library", content: <Library /> },
          {
            id: "profile",
            label: "Profile",
            content: <WithRepo>{(chosen) => <Profile key={chosen} repo={chosen} />}</WithRepo>,
          },
        ]}
      />
    </Page>
  );
}
