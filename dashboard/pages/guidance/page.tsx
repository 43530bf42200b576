import { getRouteApi } from "@tanstack/react-router";
import { Fragment, type ReactNode } from "react";

import { Page } from "../../ui/page.tsx";
import { RepoPicker, WithRepo } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { Tabs } from "../../ui/tabs.tsx";
import { ContextPreview } from "./context-preview.tsx";
import { KnowledgeDocument } from "./document.tsx";
import { Library } from "./library.tsx";
import { Notes } from "./notes.tsx";
import { Profile } from "./profile.tsx";
import { RepositoryFiles } from "./repository-files.tsx";
import { ReviewSkill } from "./review-skill.tsx";
import type { GuidanceSearch } from "./route.ts";
import { Rules } from "./rules.tsx";

const route = getRouteApi("/guidance");

const VIEWS = [
  { value: undefined, label: "List" },
  { value: true as const, label: "Markdown" },
];

/** Starts afresh for each repository, so that no edit is carried over to another. */
function perRepo(content: (repo: string) => ReactNode): ReactNode {
  return <WithRepo>{(repo) => <Fragment key={repo}>{content(repo)}</Fragment>}</WithRepo>;
}

function RulesAndNotes(): ReactNode {
  const { markdown } = route.useSearch();
  const setSearch = useSetSearch<GuidanceSearch>();
  return (
    <>
      <Segmented
        label="Show as"
        options={VIEWS}
        value={markdown}
        onChange={(markdown) => setSearch({ markdown })}
      />
      {markdown ? (
        perRepo((repo) => <KnowledgeDocument repo={repo} />)
      ) : (
        <>
          {perRepo((repo) => (
            <>
              <Rules repo={repo} />
              <Notes repo={repo} />
            </>
          ))}
          <Rules />
        </>
      )}
    </>
  );
}

export function GuidancePage(): ReactNode {
  const { tab, target = "team", paths, branch } = route.useSearch();
  const setSearch = useSetSearch<GuidanceSearch>();
  return (
    <Page
      title="Guidance"
      description="All that your team has written down for reviews."
      actions={tab !== "library" && <RepoPicker required />}
    >
      <Tabs
        label="Guidance"
        value={tab}
        onChange={(tab) => setSearch({ tab })}
        tabs={[
          { id: "rules", label: "Rules and notes", content: <RulesAndNotes /> },
          {
            id: "files",
            label: "Repository files",
            content: perRepo((repo) => <RepositoryFiles repo={repo} branch={branch} />),
          },
          { id: "skill", label: "Review skill", content: <ReviewSkill tier={target} /> },
          { id: "library", label: "Library", content: <Library /> },
          { id: "profile", label: "Profile", content: perRepo((repo) => <Profile repo={repo} />) },
          {
            id: "preview",
            label: "Preview a change",
            content: perRepo((repo) => (
              <ContextPreview repo={repo} paths={paths} branch={branch} />
            )),
          },
        ]}
      />
    </Page>
  );
}
