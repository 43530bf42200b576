import type { ReactNode } from "react";
import { z } from "zod";

import { type AuditEntry, listAudit, listAuditActions } from "../../../src/contract/api/access.ts";
import { useApi, usePaged } from "../../ui/api.ts";
import { Section } from "../../ui/page.tsx";
import { RepoPicker } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { type Option, Select } from "../../ui/select.tsx";
import { recordedSkillName } from "../../ui/skill-names.ts";
import { Empty, Paged } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { TextDiff } from "../../ui/text-diff.tsx";
import { Time } from "../../ui/time.tsx";

const MOST_INLINE_CHARS = 40;

const Revision = z.strictObject({ revision: z.int() });

function textOf(value: unknown): string {
  if (value === null || value === undefined) return "";
  const revision = Revision.safeParse(value).data?.revision;
  if (revision !== undefined) return `revision ${revision}`;
  return typeof value === "string" ? value : JSON.stringify(value, null, 2);
}

const Named = z.object({ name: z.string() });

/** A token's subject is its id, which tells a reader less than its name. */
function subjectOf({ action, subject, before, after }: AuditEntry): string {
  if (action === "skill.save" || action === "rule.promote") return recordedSkillName(subject);
  return Named.safeParse(after ?? before).data?.name ?? subject;
}

function Change({ entry }: { entry: AuditEntry }): ReactNode {
  const [before, after] = [textOf(entry.before), textOf(entry.after)];
  const subject = <span className="label">{subjectOf(entry)}</span>;
  if (Math.max(before.length, after.length) > MOST_INLINE_CHARS) {
    return (
      <details>
        <summary>{subject}</summary>
        <TextDiff before={before && `${before}\n`} after={after && `${after}\n`} />
      </details>
    );
  }
  return (
    <>
      {subject} <span className="muted">from</span> <code>{before || "nothing"}</code>{" "}
      <span className="muted">to</span> <code>{after || "nothing"}</code>
    </>
  );
}

const COLUMNS: Column<AuditEntry>[] = [
  { header: "When", cell: ({ at }) => <Time at={at} /> },
  {
    header: "Who",
    kind: "name",
    cell: ({ account, tokenId, tokenName }) => (
      <>
        {account.login}
        {tokenId !== null && <p className="muted small">by the token {tokenName ?? tokenId}</p>}
      </>
    ),
  },
  { header: "Action", cell: ({ action }) => <span className="mono">{action}</span> },
  { header: "Change", kind: "main", cell: (entry) => <Change entry={entry} /> },
  { header: "Repository", kind: "name", cell: ({ repo }) => repo },
];

export function AuditLog({ repo, action }: { repo?: string; action?: string }): ReactNode {
  const setSearch = useSetSearch<{ action?: string }>();
  const log = usePaged(listAudit, { repo, action, limit: 50 }, (page) => page.entries);
  const seen = new Set(useApi(listAuditActions, { repo }).data?.actions);
  if (action) seen.add(action);
  const options: Option<string | undefined>[] = [
    { value: undefined, label: "All actions" },
    ...[...seen].sort().map((value) => ({ value, label: value })),
  ];
  const filters = (
    <>
      <Select
        label="Action"
        hideLabel
        options={options}
        value={action}
        onChange={(action) => setSearch({ action })}
      />
      <RepoPicker />
    </>
  );
  const empty = (
    <Empty title="No changes">
      Each change to a setting, rule, note, learning, token, gate or failed job is listed here.
    </Empty>
  );
  return (
    <Section title="Audit log" actions={filters}>
      <Paged list={log} empty={empty}>
        {(rows) => (
          <Table label="Audit log" columns={COLUMNS} rows={rows} rowKey={({ id }) => id} />
        )}
      </Paged>
    </Section>
  );
}
