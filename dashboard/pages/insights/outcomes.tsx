import type { ReactNode } from "react";

import { allPages } from "../../../src/contract/all-pages.ts";
import { exportEval, listOutcomes, type OutcomeView } from "../../../src/contract/api/outcomes.ts";
import { OutcomeKind } from "../../../src/contract/decision.ts";
import { call, useApi, usePaged } from "../../ui/api.ts";
import { Badge, SeverityBadge } from "../../ui/badge.tsx";
import { DownloadButton } from "../../ui/download.tsx";
import { FilePath } from "../../ui/file-path.tsx";
import { formatCount, humanize, plural } from "../../ui/format.ts";
import { ExternalLink, PullLink } from "../../ui/link.tsx";
import { Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { optionsOf, Select } from "../../ui/select.tsx";
import { Stat, Stats } from "../../ui/stat.tsx";
import { Empty, Loaded, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Title } from "../../ui/title.tsx";
import type { InsightsSearch } from "./route.ts";

import styles from "./outcomes.module.css";

const MEANINGS: Record<OutcomeKind, string> = {
  accepted: "Its suggestion was applied",
  fixed: "Changed in another way",
  unaddressed: "Merged with its code untouched",
  false_positive: "A person called it wrong",
  dismissed: "Rejected for another reason",
  thread_resolved: "A weak accept",
  thread_unresolved: "Its thread was reopened",
  agent_miss: "A sensitive path drew no finding",
  gate_regret: "Passed or blocked wrongly",
  security_advisory: "Published for the repository",
};
const KINDS = [{ value: undefined, label: "Any outcome" }, ...optionsOf(OutcomeKind.options)];

function Subject({ outcome }: { outcome: OutcomeView }): ReactNode {
  const { summary, repo, number, finding, url, path, dry } = outcome;
  return (
    <div>
      <p>
        <Title>{summary}</Title>
      </p>
      <div className="row muted small">
        {number === null ? (
          <ExternalLink href={url}>{repo}</ExternalLink>
        ) : (
          <PullLink repo={repo} number={number} finding={finding} />
        )}
        {path && <FilePath path={path} />}
        {dry && <Badge tone="warning">Dry run</Badge>}
      </div>
    </div>
  );
}

const COLUMNS: Column<OutcomeView>[] = [
  {
    header: "Outcome",
    cell: ({ kind }) => (
      <Badge tone={kind === "accepted" || kind === "fixed" ? "success" : undefined}>
        {humanize(kind)}
      </Badge>
    ),
  },
  { header: "About", kind: "main", cell: (outcome) => <Subject outcome={outcome} /> },
  { header: "Severity", cell: ({ severity }) => severity && <SeverityBadge severity={severity} /> },
  { header: "When", kind: "number", cell: ({ at }) => <Time at={at} /> },
];

interface Period {
  repo: string | undefined;
  windowDays: number;
}

function Counts(period: Period): ReactNode {
  const query = useApi(listOutcomes, { ...period, limit: 1 }, { keepPrevious: true });
  return (
    <Loaded query={query}>
      {({ counts, total, dryOutcomes }) => (
        <>
          {total > 0 && (
            <div className={styles.counts}>
              <Stats>
                {OutcomeKind.options.map((kind) => (
                  <Stat key={kind} label={humanize(kind)} value={formatCount(counts[kind])}>
                    {MEANINGS[kind]}
                  </Stat>
                ))}
              </Stats>
            </div>
          )}
          {dryOutcomes > 0 && (
            <p className="muted small">
              Not counted: {plural(dryOutcomes, "outcome")} of dry runs.
            </p>
          )}
        </>
      )}
    </Loaded>
  );
}

function EvalExport(period: Period): ReactNode {
  async function read(): Promise<object[]> {
    const pages = await allPages(({ cursor }) => call(exportEval, { ...period, cursor }));
    return pages.flatMap(({ cases }) => cases);
  }
  return (
    <DownloadButton
      fileName="eval.jsonl"
      read={read}
      whenEmpty="No outcome of this period makes a case."
    >
      Export eval cases
    </DownloadButton>
  );
}

export function Outcomes({ repo, days, kind }: InsightsSearch & { days: number }): ReactNode {
  const setSearch = useSetSearch<InsightsSearch>();
  const period = { repo, windowDays: days };
  const list = usePaged(listOutcomes, { ...period, kind, limit: 25 }, (page) => page.outcomes, {
    keepPrevious: true,
  });
  const actions = (
    <>
      <Select
        label="Outcome"
        hideLabel
        options={KINDS}
        value={kind}
        onChange={(kind) => setSearch({ kind })}
      />
      <EvalExport {...period} />
    </>
  );
  const empty = (
    <Empty title={`No ${kind ? "such " : ""}outcome in the last ${days} days`}>
      Most are recorded when a reviewed pull request is merged.
    </Empty>
  );
  return (
    <Section
      title="What became of findings"
      description={
        <>
          Score the exported cases with <code>winnow eval eval.jsonl</code>.
        </>
      }
      actions={actions}
    >
      <Counts {...period} />
      <Paged list={list} empty={empty}>
        {(rows) => <Table label="Outcomes" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />}
      </Paged>
    </Section>
  );
}
