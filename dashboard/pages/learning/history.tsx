import type { ReactNode } from "react";

import { allPages } from "../../../src/contract/all-pages.ts";
import { exportRows } from "../../../src/contract/api/history.ts";
import { call } from "../../ui/api.ts";
import { DownloadButton } from "../../ui/download.tsx";
import { Section } from "../../ui/page.tsx";
import { NoRepositories, useRepos } from "../../ui/repo-picker.tsx";
import { Loaded } from "../../ui/states.tsx";
import { FileImport } from "./file-import.tsx";
import { GitHubImport } from "./github-import.tsx";

function Export({ repo }: { repo: string | undefined }): ReactNode {
  async function read(): Promise<object[]> {
    const pages = await allPages((paging) => call(exportRows, { repo, ...paging }));
    return pages.flatMap(({ rows }) => rows);
  }
  return (
    <Section
      title="Export"
      description={
        <>
          Every decided finding of {repo ?? "all repositories"}, as a file that another install can
          import and <code>winnow replay</code> can read.
        </>
      }
      actions={
        <DownloadButton
          fileName="history.jsonl"
          read={read}
          whenEmpty="No finding has been decided yet."
        >
          Export history
        </DownloadButton>
      }
    />
  );
}

export function History({ repo }: { repo: string | undefined }): ReactNode {
  return (
    <Loaded query={useRepos()}>
      {(repos) =>
        repos.length === 0 ? (
          <NoRepositories />
        ) : (
          <>
            <GitHubImport repo={repo} repos={repos} />
            <FileImport repos={repos.map((each) => each.repo)} />
            <Export repo={repo} />
          </>
        )
      }
    </Loaded>
  );
}
