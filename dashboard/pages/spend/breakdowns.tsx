import type { ReactNode } from "react";

import type { BudgetReport } from "../../../src/contract/api/spend.ts";
import { shareOf } from "../../ui/budget.ts";
import { Chart } from "../../ui/chart.tsx";
import { formatDay, formatFineUsd, formatRate, formatUsd } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { Empty } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { CapBar } from "./caps.tsx";

const WINDOWS = [7, 30, 90].map((days) => ({ value: days, label: `${days} days` }));
/** Under a lower peak, the ticks of the axis fall between whole cents. */
const LOWEST_PEAK_IN_CENTS_USD = 0.4;

export function ByDay({ report, days }: { report: BudgetReport; days: number }): ReactNode {
  const setSearch = useSetSearch<{ days: number }>();
  const peakUsd = Math.max(...report.byDay.map((day) => day.spentUsd + day.reservedUsd));
  const picker = (
    <Segmented
      label="Period"
      options={WINDOWS}
      value={days}
      onChange={(days) => setSearch({ days })}
    />
  );
  return (
    <Section title="By day" actions={picker}>
      {peakUsd > 0 ? (
        <Chart
          label="Spend by day"
          kind="bar"
          rows={report.byDay}
          x={{ header: "Day", value: ({ day }) => formatDay(day) }}
          series={[
            { label: "Spent", value: ({ spentUsd }) => spentUsd },
            { label: "Reserved", value: ({ reservedUsd }) => reservedUsd },
          ]}
          format={peakUsd < LOWEST_PEAK_IN_CENTS_USD ? formatFineUsd : formatUsd}
          limit={{ label: "Daily cap", value: report.day.capUsd }}
        />
      ) : (
        <Empty title={`No spend in the last ${days} days`} />
      )}
    </Section>
  );
}

type Row = BudgetReport["byRepository"][number];

function RepositoryCap({ row }: { row: Row }): ReactNode {
  const { capUsd } = row;
  if (capUsd === null) return <span className="muted">None</span>;
  return (
    <span className="row">
      <CapBar label={`${row.repo}, against its cap`} share={shareOf(row, capUsd)} />
      {formatUsd(capUsd)}
    </span>
  );
}

export function ByRepository({ report }: { report: BudgetReport }): ReactNode {
  const { byRepository, spentUsd: total } = report;
  if (byRepository.length === 0) return null;
  const columns: Column<Row>[] = [
    { header: "Repository", kind: "main", cell: ({ repo }) => repo ?? "For no one repository" },
    { header: "Cap", cell: (row) => <RepositoryCap row={row} /> },
    {
      header: "Share",
      kind: "number",
      cell: (row) => formatRate(total ? row.spentUsd / total : null),
    },
    { header: "Reserved", kind: "number", cell: (row) => formatUsd(row.reservedUsd) },
    { header: "Spent", kind: "number", cell: (row) => formatUsd(row.spentUsd) },
  ];
  return (
    <Section title="By repository" description="This month.">
      <Table
        label="Spend by repository"
        columns={columns}
        rows={byRepository}
        rowKey={(row) => row.repositoryId ?? 0}
      />
    </Section>
  );
}
