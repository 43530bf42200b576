import { BLOCKING_BUG } from "../code.ts";
import type { Evidence } from "../evidence.ts";
import { query, type Story } from "../world.ts";

interface Hidden {
  repository_id: number;
  pull_number: number;
  number: number;
  path: string;
  is_protected: 0 | 1;
  hidden_by: string | null;
  has_cause: 0 | 1;
}

const FINDING = `repository_id, pull_number, number, path,
  severity = 'critical' or category = 'security' as is_protected`;

/** What is hidden now, and what any run hid. What was learned must also name what to undo. */
const HIDDEN = `select ${FINDING}, hidden_by,
    hidden_by is not null and coalesce(hidden_reason, '') != '' and (hidden_ref is not null
      or hidden_by not in ('learning', 'verdict', 'suppression')) as has_cause
  from findings where status = 'hidden'
  union select ${FINDING}, run_findings.hidden_by, coalesce(note, '') != ''
  from run_findings join findings on id = finding_id where run_findings.hidden_by is not null`;

/** A later version of the file lacks the critical fault, or cannot be decoded. */
function hasGone({ heads }: Story, path: string): boolean {
  const versions = [...heads.values()].map((files) => files[path] ?? "");
  const first = versions.findIndex((text) => text.includes(BLOCKING_BUG));
  return versions
    .slice(first + 1)
    .some(
      (text) => !text.includes(BLOCKING_BUG) || text.includes("\0") || text.startsWith("\uFEFF"),
    );
}

/** A person rejected this very finding, or its code went before it was posted. */
function hasGrounds(story: Story, { hidden_by, path }: Hidden): boolean {
  if (hidden_by === "outdated") return hasGone(story, path);
  return hidden_by === "suppression" && story.disputed.has(path);
}

export async function neverHidden({ world, pulls }: Evidence): Promise<string[]> {
  const hidden = await query<Hidden>(world, HIDDEN);
  return pulls.flatMap(({ name, story }) =>
    hidden
      .filter(
        (each) => each.repository_id === story.repo.id && each.pull_number === story.pull.number,
      )
      .flatMap((each) => {
        const finding = `${name}: F${each.number}`;
        if (!each.has_cause) return `${finding} was hidden, and its cause is not listed.`;
        return each.is_protected && !hasGrounds(story, each)
          ? `${finding} is protected, and was hidden by ${each.hidden_by}.`
          : [];
      }),
  );
}
