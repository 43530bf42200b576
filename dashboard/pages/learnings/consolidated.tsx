import type { ReactNode } from "react";

import { type LearningView, listLearnings } from "../../../src/contract/api/learnings.ts";
import { consolidateOutcomes } from "../../../src/contract/api/outcomes.ts";
import { useAction, usePaged } from "../../ui/api.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { humanize, plural } from "../../ui/format.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

function Claim({
  learning: { id, text, repo, scope, reason },
}: {
  learning: LearningView;
}): ReactNode {
  return (
    <div>
      <Markdown>{text}</Markdown>
      <div className="row muted small">
        {id} · {repo ?? "Every repository"}
        {scope && <span className="mono">{scope}</span>}
      </div>
      {reason && <p className="small">{reason}</p>}
    </div>
  );
}

const COLUMNS: Column<LearningView>[] = [
  { header: "Learning", kind: "main", cell: (learning) => <Claim learning={learning} /> },
  { header: "Kind", cell: ({ kind }) => humanize(kind) },
  { header: "Status", cell: ({ status }) => <StatusBadge status={status} /> },
  { header: "Learned", kind: "number", cell: ({ createdAt }) => <Time at={createdAt} /> },
  {
    header: "Action",
    kind: "actions",
    cell: ({ id, repo, learnedIn }) => (
      <ButtonLink
        size="small"
        to="/knowledge"
        search={{ repo: repo ?? learnedIn[0], tab: "learnings" }}
        aria-label={`Manage ${id}`}
      >
        Manage
      </ButtonLink>
    ),
  },
];

export function Consolidated({ repo }: { repo: string | undefined }): ReactNode {
  const list = usePaged(
    listLearnings,
    { repo, source: "outcome_aggregate", limit: 25 },
    (page) => page.learnings,
  );
  const consolidate = useAction(consolidateOutcomes, {
    success: ({ outcomes, created }) =>
      `Weighed ${plural(outcomes, "outcome")}: ${created > 0 ? plural(created, "new learning") : "nothing new"}.`,
  });
  const empty = (
    <Empty title="Nothing consolidated yet">
      It takes three like outcomes on one finding or path within 90 days, or two that call for a
      harder look.
    </Empty>
  );
  return (
    <Section
      title="Consolidated learnings"
      description="Outcomes that keep recurring become learnings. This runs after each merge, and calls no model."
      actions={
        <Button isPending={consolidate.isPending} onPress={() => consolidate.mutate({ repo })}>
          Consolidate now
        </Button>
      }
    >
      <Paged list={list} empty={empty}>
        {(rows) => (
          <Table
            label="Consolidated learnings"
            columns={COLUMNS}
            rows={rows}
            rowKey={({ id }) => id}
          />
        )}
      </Paged>
    </Section>
  );
}
