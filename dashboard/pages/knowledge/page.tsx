import { getRouteApi } from "@tanstack/react-router";
import { Fragment, type ReactNode } from "react";

import { Page } from "../../ui/page.tsx";
import { RepoPicker, WithRepo } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Tabs } from "../../ui/tabs.tsx";
import { ContextPreview } from "./context-preview.tsx";
import { KnowledgeDocument } from "./document.tsx";
import { Learnings } from "./learnings.tsx";
import { Notes } from "./notes.tsx";
import { PolicyInForce } from "./policy.tsx";
import type { KnowledgeSearch } from "./route.ts";
import { Rules } from "./rules.tsx";

const route = getRouteApi("/knowledge");

/** Starts afresh for each repository, so that no edit is carried over to another. */
function perRepo(content: (repo: string) => ReactNode): ReactNode {
  return <WithRepo>{(repo) => <Fragment key={repo}>{content(repo)}</Fragment>}</WithRepo>;
}

export function KnowledgePage(): ReactNode {
  const { tab, status, paths, branch } = route.useSearch();
  const setSearch = useSetSearch<KnowledgeSearch>();
  const rules = (
    <>
      {perRepo((repo) => (
        <Rules repo={repo} />
      ))}
      <Rules />
    </>
  );
  return (
    <Page
      title="Knowledge"
      description="What the reviews of a repository are told about it."
      actions={<RepoPicker required />}
    >
      <Tabs
        label="Knowledge"
        value={tab}
        onChange={(tab) => setSearch({ tab })}
        tabs={[
          { id: "rules", label: "Rules", content: rules },
          { id: "notes", label: "Notes", content: perRepo((repo) => <Notes repo={repo} />) },
          {
            id: "learnings",
            label: "Learnings",
            content: perRepo((repo) => <Learnings repo={repo} status={status} />),
          },
          {
            id: "markdown",
            label: "Markdown",
            content: perRepo((repo) => <KnowledgeDocument repo={repo} />),
          },
          {
            id: "preview",
            label: "Context preview",
            content: perRepo((repo) => (
              <ContextPreview repo={repo} paths={paths} branch={branch} />
            )),
          },
          {
            id: "policy",
            label: "Policy",
            content: perRepo((repo) => <PolicyInForce repo={repo} branch={branch} />),
          },
        ]}
      />
    </Page>
  );
}
