import type { ReactNode } from "react";

import type { GuidanceSource } from "../../src/contract/guidance.ts";
import { Badge, type Tone } from "./badge.tsx";
import { formatCount, humanize, plural } from "./format.ts";
import { recordedSkillName } from "./skill-names.ts";
import { type Column, Table } from "./table.tsx";
import { Title } from "./title.tsx";

const TONES: Record<GuidanceSource["state"], Tone> = {
  read: "success",
  cut: "warning",
  left_out: "neutral",
};

function nameOf(kind: GuidanceSource["kind"], name: string): string {
  if (kind === "skill") return recordedSkillName(name);
  if (kind === "profile") return `Profile, ${name}`;
  return kind === "note" ? humanize(name) : name;
}

const COLUMNS: Column<GuidanceSource>[] = [
  {
    header: "Source",
    kind: "main",
    cell: ({ kind, name, reason }) => (
      <>
        <p className="label">{nameOf(kind, name)}</p>
        {reason && (
          <p className="muted small">
            <Title>{reason}</Title>
          </p>
        )}
      </>
    ),
  },
  { header: "Kind", cell: ({ kind }) => humanize(kind) },
  { header: "State", cell: ({ state }) => <Badge tone={TONES[state]}>{humanize(state)}</Badge> },
  { header: "Characters", kind: "number", cell: ({ chars }) => formatCount(chars) },
];

function Sources({ label, rows }: { label: string; rows: GuidanceSource[] }): ReactNode {
  return (
    <Table
      label={label}
      columns={COLUMNS}
      rows={rows}
      rowKey={({ kind, name }) => `${kind}:${name}`}
    />
  );
}

/** What a run or a preview read. What it left out can be hundreds of files, so that is folded. */
export function GuidanceSources({ sources }: { sources: GuidanceSource[] }): ReactNode {
  const given = sources.filter(({ state }) => state !== "left_out");
  const leftOut = sources.filter(({ state }) => state === "left_out");
  return (
    <>
      {given.length > 0 && <Sources label="Guidance given" rows={given} />}
      {leftOut.length > 0 && (
        <details>
          <summary>{plural(leftOut.length, "source")} left out</summary>
          <Sources label="Guidance left out" rows={leftOut} />
        </details>
      )}
    </>
  );
}
