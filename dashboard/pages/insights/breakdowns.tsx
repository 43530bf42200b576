import type { ReactNode } from "react";

import type { Figures, Insights } from "../../../src/contract/api/insights.ts";
import { Badge } from "../../ui/badge.tsx";
import { formatCount } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { type RateName, RATES, rateText, stagedOf } from "./rates.ts";

function rateColumn(name: RateName): Column<Figures> {
  return { header: RATES[name].label, kind: "number", cell: (row) => rateText(name, row) };
}

const FIGURES: Column<Figures>[] = [
  { header: "Posted", kind: "number", cell: ({ posted }) => formatCount(posted) },
  ...(["fixAcceptRate", "noiseRate", "openRate"] as const).map(rateColumn),
  { header: "Staged", kind: "number", cell: (row) => formatCount(stagedOf(row)) },
  ...(["keepRate", "verbatimRate"] as const).map(rateColumn),
];

interface Props<Row> {
  facet: string;
  rows: Row[];
  nameOf: (row: Row) => string;
  /** Why there can be no row. */
  empty?: string;
}

function Breakdown<Row extends Figures>({ facet, rows, nameOf, empty }: Props<Row>): ReactNode {
  const title = `By ${facet.toLowerCase()}`;
  const name: Column<Row> = {
    header: facet,
    kind: "main",
    cell: (row) => (
      <span className="row">
        {nameOf(row)}
        {row.incomplete && <Badge tone="warning">Incomplete</Badge>}
      </span>
    ),
  };
  if (rows.length === 0) return empty && <Section title={title} description={empty} />;
  return (
    <Section title={title}>
      <Table label={title} columns={[name, ...FIGURES]} rows={rows} rowKey={nameOf} />
    </Section>
  );
}

export function Breakdowns({ insights }: { insights: Insights }): ReactNode {
  return (
    <>
      <Breakdown facet="Skill" rows={insights.bySkill} nameOf={({ label }) => label} />
      <Breakdown facet="Repository" rows={insights.byRepository} nameOf={({ repo }) => repo} />
      <Breakdown
        facet="Critical path"
        rows={insights.byCriticalPath}
        nameOf={({ repo, criticalPath }) => `${criticalPath} in ${repo}`}
        empty="No finding of this period was on a critical path. A repository’s profile, under Guidance, names them."
      />
    </>
  );
}
