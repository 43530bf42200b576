import type { ReactNode } from "react";

import { getInsights, type Insights } from "../../../src/contract/api/insights.ts";
import { useApi } from "../../ui/api.ts";
import { formatCount, formatRate, plural } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";

type Row = Insights["bySkill"][number];

function totalOf({ kept, edited, dropped }: Row): number {
  return kept + edited + dropped;
}

const COLUMNS: Column<Row>[] = [
  { header: "Skill", kind: "main", cell: ({ label }) => <span className="label">{label}</span> },
  {
    header: "Keep rate",
    kind: "number",
    cell: (row) => formatRate(row.keepRate, { part: row.kept + row.edited, total: totalOf(row) }),
  },
  { header: "Kept", kind: "number", cell: ({ kept }) => formatCount(kept) },
  { header: "Edited", kind: "number", cell: ({ edited }) => formatCount(edited) },
  { header: "Dropped", kind: "number", cell: ({ dropped }) => formatCount(dropped) },
];

function Rates({ insights }: { insights: Insights }): ReactNode {
  const rows = insights.bySkill.filter((row) => totalOf(row) > 0);
  return (
    <>
      {rows.length > 0 ? (
        <Table
          label="Keep rate by skill"
          columns={COLUMNS}
          rows={rows}
          rowKey={(row) => row.skill}
        />
      ) : (
        <Empty title="No staged review was posted yet">
          Each finding that someone keeps, edits or drops counts for the skill that found it.
        </Empty>
      )}
      {insights.dryDecisions > 0 && (
        <p className="muted small">
          Not counted: {plural(insights.dryDecisions, "decision")} made in a dry run.
        </p>
      )}
    </>
  );
}

export function KeepRates(): ReactNode {
  const insights = useApi(getInsights, {});
  return (
    <Section
      title="Keep rate by skill"
      description="Staged findings that were kept or edited, in every repository that you may see. Under 20 decisions, only the count shows."
    >
      <Loaded query={insights}>{(read) => <Rates insights={read} />}</Loaded>
    </Section>
  );
}
