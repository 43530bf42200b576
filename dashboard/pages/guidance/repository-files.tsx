import { Link } from "@tanstack/react-router";
import { FileSearch } from "lucide-react";
import type { ReactNode } from "react";

import { previewGuidance } from "../../../src/contract/api/guidance.ts";
import type { GuidanceSource } from "../../../src/contract/guidance.ts";
import { useApi } from "../../ui/api.ts";
import { Section } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Title } from "../../ui/title.tsx";
import { BranchFilter, PolicyInForce } from "./policy.tsx";

const FILE_KINDS: Partial<Record<GuidanceSource["kind"], string>> = {
  rules_file: "Review rules",
  agent_file: "Agent file",
  policy: "Policy",
};

const COLUMNS: Column<GuidanceSource>[] = [
  {
    header: "File, and when it is read",
    kind: "main",
    cell: ({ name, reason }) => (
      <>
        <p className="mono">{name}</p>
        <p className="muted small">
          <Title>{reason ?? "In every review."}</Title>
        </p>
      </>
    ),
  },
  { header: "Kind", cell: ({ kind }) => FILE_KINDS[kind] },
];

export function RepositoryFiles({ repo, branch }: { repo: string; branch?: string }): ReactNode {
  // A preview of no change accounts for every file, and says what each scoped one is for.
  const preview = useApi(previewGuidance, { repo, branch, paths: [] });
  const description = (
    <>
      They are read from a pull request's base branch. To see which apply to some paths,{" "}
      <Link to="/guidance" search={{ repo, branch, tab: "preview" }}>
        preview a change
      </Link>
      .
    </>
  );
  return (
    <>
      <Section
        title="Files found"
        description={description}
        actions={<BranchFilter key={branch} branch={branch} />}
      >
        <Loaded query={preview}>
          {({ sources, branch }) => {
            const files = sources.filter(({ kind }) => kind in FILE_KINDS);
            return files.length > 0 ? (
              <Table
                label="Files found"
                columns={COLUMNS}
                rows={files}
                rowKey={({ kind, name }) => `${kind}:${name}`}
              />
            ) : (
              <Empty title={`No guidance file on ${branch}`} icon={<FileSearch />}>
                Commit a <code>REVIEW.md</code> that says what reviews should look for. Files
                written for Bugbot, Copilot, CodeRabbit and PR-Agent are read too.
              </Empty>
            );
          }}
        </Loaded>
      </Section>
      <PolicyInForce repo={repo} branch={branch} />
    </>
  );
}
