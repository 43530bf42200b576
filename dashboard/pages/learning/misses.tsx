import { Link } from "@tanstack/react-router";
import { Bug } from "lucide-react";
import type { ReactNode } from "react";

import { allPages } from "../../../src/contract/all-pages.ts";
import { exportCases, listMisses, type MissView } from "../../../src/contract/api/misses.ts";
import { call, usePaged } from "../../ui/api.ts";
import { Badge } from "../../ui/badge.tsx";
import { DownloadButton } from "../../ui/download.tsx";
import { FilePath } from "../../ui/file-path.tsx";
import { HIDERS } from "../../ui/finding-words.ts";
import { plural } from "../../ui/format.ts";
import { ExternalLink, PullLink } from "../../ui/link.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";
import { Title } from "../../ui/title.tsx";

const STATES: Record<MissView["state"], string> = {
  silent: "Said nothing",
  hidden: "Hid it",
  rejected: "Raised it, rejected",
  ignored: "Raised it, ignored",
};

function discoveryOf({ source, byNumber }: MissView): string {
  if (source === "reviewer") return "A person's comment";
  return `${source === "fix" ? "Fixed" : "Reverted"} in #${byNumber}`;
}

function Suspended({ repo, name }: { repo: string; name: string }): ReactNode {
  if (name === "suppression") return " The earlier rejection hides nothing more.";
  return (
    <>
      {" "}
      <Link to="/learning" search={{ repo, id: name }}>
        {name}
      </Link>{" "}
      was suspended for it.
    </>
  );
}

function Subject({ miss }: { miss: MissView }): ReactNode {
  const { repo, number, finding, summary, paths, line, hiddenBy, suspended } = miss;
  return (
    <div>
      <p>
        <Title>{summary.split("\n", 1)[0] ?? ""}</Title>
      </p>
      <div className="row muted small">
        <PullLink repo={repo} number={number} finding={finding} />
        {paths[0] && <FilePath path={paths[0]} line={line} />}
        {paths.length > 1 && `and ${plural(paths.length - 1, "other file")}`}
      </div>
      <p className="small">
        {hiddenBy && `${HIDERS[hiddenBy]}.`}
        {suspended.map((name) => (
          <Suspended key={name} repo={repo} name={name} />
        ))}
      </p>
    </div>
  );
}

const COLUMNS: Column<MissView>[] = [
  { header: "Miss", kind: "main", cell: (miss) => <Subject miss={miss} /> },
  {
    header: "The review",
    cell: ({ state }) => (
      <Badge tone={state === "hidden" ? "warning" : undefined}>{STATES[state]}</Badge>
    ),
  },
  {
    header: "Found by",
    cell: (miss) => <ExternalLink href={miss.byUrl}>{discoveryOf(miss)}</ExternalLink>,
  },
  { header: "When", kind: "number", cell: ({ at }) => <Time at={at} /> },
];

export function Misses({ repo }: { repo: string | undefined }): ReactNode {
  const list = usePaged(listMisses, { repo, limit: 25 }, (page) => page.misses);
  async function read(): Promise<object[]> {
    const pages = await allPages((paging) => call(exportCases, { repo, ...paging }));
    return pages.flatMap(({ cases }) => cases);
  }
  const empty = (
    <Empty title="No miss is known" icon={<Bug />}>
      One is recorded when a later fix blames a reviewed pull request, when that is reverted, or
      when a person's comment catches what no finding did.
    </Empty>
  );
  return (
    <Section
      title="Misses"
      description={
        <>
          Faults that got past a review. To test a change of guidance on them, export them and run{" "}
          <code>winnow trial --cases misses.jsonl</code>.
        </>
      }
      actions={
        <DownloadButton fileName="misses.jsonl" read={read} whenEmpty="No miss is known.">
          Export as cases
        </DownloadButton>
      }
    >
      <Paged list={list} empty={empty}>
        {(rows) => <Table label="Misses" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />}
      </Paged>
    </Section>
  );
}
