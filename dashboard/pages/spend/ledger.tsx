import { Wallet } from "lucide-react";
import type { ReactNode } from "react";
import type { z } from "zod";

import { listLedger } from "../../../src/contract/api/spend.ts";
import { usePaged } from "../../ui/api.ts";
import { Badge } from "../../ui/badge.tsx";
import { formatCompact, formatFineUsd, humanize } from "../../ui/format.ts";
import { PullLink } from "../../ui/link.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

type Row = z.output<typeof listLedger.output>["rows"][number];

function Work({ row }: { row: Row }): ReactNode {
  const { repo, pullNumber } = row;
  return (
    <span className="row">
      {repo && pullNumber ? <PullLink repo={repo} number={pullNumber} run={row.runId} /> : repo}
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

export function Ledger({ repo }: { repo: string | undefined }): ReactNode {
  const ledger = usePaged(listLedger, { repo, limit: 25 }, (page) => page.rows);
  const empty = (
    <Empty title="Nothing spent yet" icon={<Wallet />}>
      Each review, description and draft gets a row here. Open a pull request to see the first.
    </Empty>
  );
  return (
    <Section title="Ledger">
      <Paged list={ledger} empty={empty}>
        {(rows) => (
          <Table label="Ledger" columns={COLUMNS} rows={rows} rowKey={(row) => row.runId} />
        )}
      </Paged>
    </Section>
  );
}
