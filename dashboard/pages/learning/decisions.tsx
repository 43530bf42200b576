import { Lightbulb } from "lucide-react";
import type { ReactNode } from "react";

import { type DecisionView, listDecisions } from "../../../src/contract/api/insights.ts";
import type { DecisionKind } from "../../../src/contract/decision.ts";
import { usePaged } from "../../ui/api.ts";
import { Badge, SeverityBadge, type Tone } from "../../ui/badge.tsx";
import { FilePath } from "../../ui/file-path.tsx";
import { humanize } from "../../ui/format.ts";
import { ButtonLink, ExternalLink, PullLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Segmented } from "../../ui/segmented.tsx";
import type { Option } from "../../ui/select.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Title } from "../../ui/title.tsx";
import type { LearningSearch } from "./route.ts";

const SOURCES: Option<LearningSearch["source"]>[] = [
  { value: undefined, label: "All" },
  { value: "stage", label: "Staging" },
  { value: "verdict", label: "Verdicts" },
  { value: "outcome", label: "Outcomes" },
];

const LABELS: Partial<Record<DecisionKind, string>> = {
  up: "Rated up",
  down: "Rated down",
  withdrawn: "Brought back",
  conceded: "Judge conceded",
  upheld: "Judge upheld",
};

const TONES: Partial<Record<DecisionKind, Tone>> = {
  kept: "success",
  up: "success",
  accepted: "success",
  fixed: "success",
  edited: "info",
};

function Origin({ decision }: { decision: DecisionView }): ReactNode {
  const { repo, number, label, url, imported } = decision;
  if (number === null) return repo;
  if (imported && url) return <ExternalLink href={url}>{`${repo}#${number}`}</ExternalLink>;
  return <PullLink repo={repo} number={number} finding={label} />;
}

function Subject({ decision }: { decision: DecisionView }): ReactNode {
  const { gist, path, line, reason, note, editedBody, dry, imported } = decision;
  const grounds = [reason && humanize(reason.replaceAll("-", " ")), note].filter(Boolean);
  return (
    <div>
      <p>
        <Title>{gist}</Title>
      </p>
      <div className="row muted small">
        <Origin decision={decision} />
        {path && <FilePath path={path} line={line} />}
        {dry && <Badge tone="warning">Dry run</Badge>}
        {imported && <Badge>Imported</Badge>}
      </div>
      {grounds.length > 0 && <p className="small">{grounds.join(": ")}</p>}
      {editedBody && (
        <details className="small">
          <summary>As it was posted</summary>
          <Markdown>{editedBody}</Markdown>
        </details>
      )}
    </div>
  );
}

function giverOf({ by, authority }: DecisionView): string | null {
  return by && authority === "agent" ? `${by}, by token or as the author` : by;
}

const COLUMNS: Column<DecisionView>[] = [
  {
    header: "Decision",
    cell: ({ kind }) => <Badge tone={TONES[kind]}>{LABELS[kind] ?? humanize(kind)}</Badge>,
  },
  { header: "Finding", kind: "main", cell: (decision) => <Subject decision={decision} /> },
  {
    header: "Severity",
    cell: ({ findingId, severity }) => findingId && <SeverityBadge severity={severity} />,
  },
  { header: "By", cell: giverOf },
  { header: "When", kind: "number", cell: ({ at }) => <Time at={at} /> },
];

export function Decisions({ repo, source }: LearningSearch): ReactNode {
  const setSearch = useSetSearch<LearningSearch>();
  const list = usePaged(listDecisions, { repo, source, limit: 25 }, (page) => page.decisions, {
    keepPrevious: true,
  });
  const empty = (
    <Empty
      title={source ? "No decision of this kind yet" : "No decision yet"}
      icon={<Lightbulb />}
      action={
        <ButtonLink to="/learning" search={{ repo, tab: "history" }}>
          Import history
        </ButtonLink>
      }
    >
      Posting a staged review, a rating of a finding, a dismissal and a merge each leave decisions
      here.
    </Empty>
  );
  return (
    <Section
      title="Recent decisions"
      actions={
        <Segmented
          label="Source"
          options={SOURCES}
          value={source}
          onChange={(source) => setSearch({ source })}
        />
      }
    >
      <Paged list={list} empty={empty}>
        {(rows) => (
          <Table label="Recent decisions" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />
        )}
      </Paged>
    </Section>
  );
}
