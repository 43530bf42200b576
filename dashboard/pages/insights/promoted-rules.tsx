import type { ReactNode } from "react";
import type { z } from "zod";

import { listPromotions } from "../../../src/contract/api/suggestions.ts";
import { usePaged } from "../../ui/api.ts";
import { formatCount } from "../../ui/format.ts";
import { ButtonLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Section } from "../../ui/page.tsx";
import { skillName } from "../../ui/skill-names.ts";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

type Promotion = z.output<typeof listPromotions.output>["rules"][number];

const COLUMNS: Column<Promotion>[] = [
  { header: "Rule", kind: "main", cell: ({ rule }) => <Markdown>{rule}</Markdown> },
  {
    header: "Skill",
    kind: "name",
    cell: ({ target }) => skillName(target),
  },
  {
    header: "How",
    cell: ({ source, by }) => `${source === "teach" ? "Taught" : "Accepted"} by ${by.login}`,
  },
  { header: "Findings", kind: "number", cell: ({ findings }) => formatCount(findings) },
  { header: "When", kind: "number", cell: ({ at }) => <Time at={at} /> },
];

export function PromotedRules({ repo }: { repo: string | undefined }): ReactNode {
  const list = usePaged(listPromotions, { repo, limit: 25 }, (page) => page.rules);
  const empty = (
    <Empty
      title="No rule promoted yet"
      action={
        <ButtonLink to="/learning" search={{ repo, tab: "suggested" }}>
          See suggested rules
        </ButtonLink>
      }
    >
      Accept a suggested rule, or teach one from a finding.
    </Empty>
  );
  return (
    <Section
      title="Promoted rules"
      description="Every rule that came from findings and is still in its skill."
    >
      <Paged list={list} empty={empty}>
        {(rows) => (
          <Table label="Promoted rules" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />
        )}
      </Paged>
    </Section>
  );
}
