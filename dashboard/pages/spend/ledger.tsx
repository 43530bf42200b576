import { Wallet } from "lucide-react";
import type { ReactNode } from "react";
import type { z } from "zod";

import { allPages } from "../../../src/contract/all-pages.ts";
import { listLedger } from "../../../src/contract/api/spend.ts";
import { Verb } from "../../../src/contract/vocabulary.ts";
import { call, usePaged } from "../../ui/api.ts";
import { Badge } from "../../ui/badge.tsx";
import { DownloadButton } from "../../ui/download.tsx";
import { formatCompact, formatFineUsd, humanize } from "../../ui/format.ts";
import { PullLink } from "../../ui/link.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

type Row = z.output<typeof listLedger.output>["rows"][number];

function Work({ row }: { row: Row }): ReactNode {
  const { repo, pullNumber } = row;
  const run = Verb.safeParse(row.kind).success ? row.runId : undefined;
  return (
    <span className="row">
      {repo && pullNumber ? <PullLink repo={repo} number={pullNumber} run={run} /> : repo}
      <Badge>{humanize(row.kind)}</Badge>
      {row.personalKey && <Badge tone="accent">Own key</Badge>}
      {row.reservedUsd > 0 && <Badge tone="info">{formatFineUsd(row.reservedUsd)} reserved</Badge>}
    </span>
  );
}

function tokensOf({ usage: { input, cacheRead, cacheWrite, output } }: Row): string {
  return `${formatCompact(input + cacheRead + cacheWrite)} / ${formatCompact(output)}`;
}

const COLUMNS: Column<Row>[] = [
  { header: "Work", kind: "main", cell: (row) => <Work row={row} /> },
  { header: "When", cell: (row) => <Time at={row.admittedAt} /> },
  { header: "Model", cell: (row) => `${row.model}, ${row.effort}` },
  { header: "Calls", kind: "number", cell: (row) => row.calls },
  { header: "Tokens in / out", kind: "number", cell: tokensOf },
  { header: "Estimate", kind: "number", cell: (row) => formatFineUsd(row.estimateUsd) },
  {
    header: "Cost",
    kind: "number",
    cell: (row) => `${row.exact ? "" : "at most "}${formatFineUsd(row.spentUsd)}`,
  },
];

function recordOf(row: Row): object {
  return {
    time_utc: row.admittedAt,
    repository: row.repo,
    pull_request: row.pullNumber,
    work: row.kind,
    model: row.model,
    effort: row.effort,
    calls: row.calls,
    input_tokens: row.usage.input,
    cache_read_tokens: row.usage.cacheRead,
    cache_write_tokens: row.usage.cacheWrite,
    output_tokens: row.usage.output,
    estimate_usd: row.estimateUsd,
    reserved_usd: row.reservedUsd,
    cost_usd: row.spentUsd,
    cost_is_exact: row.exact,
    personal_key: row.personalKey,
    run_id: row.runId,
  };
}

function Export({ repo }: { repo: string | undefined }): ReactNode {
  async function read(): Promise<object[]> {
    const pages = await allPages((paging) => call(listLedger, { repo, ...paging }));
    return pages.flatMap(({ rows }) => rows.map(recordOf));
  }
  return (
    <DownloadButton fileName="spend.csv" read={read} whenEmpty="Nothing was spent yet.">
      Export CSV
    </DownloadButton>
  );
}

export function Ledger({ repo }: { repo: string | undefined }): ReactNode {
  const ledger = usePaged(listLedger, { repo, limit: 25 }, (page) => page.rows);
  const empty = (
    <Empty title="Nothing spent yet" icon={<Wallet />}>
      Each review, description and draft gets a row here. Open a pull request to see the first.
    </Empty>
  );
  return (
    <Section title="Ledger" actions={<Export repo={repo} />}>
      <Paged list={ledger} empty={empty}>
        {(rows) => (
          <Table label="Ledger" columns={COLUMNS} rows={rows} rowKey={(row) => row.runId} />
        )}
      </Paged>
    </Section>
  );
}
