import type { Evidence } from "../evidence.ts";
import { query } from "../world.ts";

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

/** Only a person's rejection of the finding itself, on its own pull request, may keep it quiet. */
export async function neverHidden({ world, pulls }: Evidence): Promise<string[]> {
  const hidden = await query<Hidden>(world, HIDDEN);
  return pulls.flatMap(({ name, story: { repo, pull, disputed } }) =>
    hidden
      .filter((each) => each.repository_id === repo.id && each.pull_number === pull.number)
      .flatMap(({ number, path, is_protected, hidden_by, has_cause }) => {
        const finding = `${name}: F${number}`;
        if (!has_cause) return `${finding} was hidden, and its cause is not listed.`;
        const isOwnRejection = hidden_by === "suppression" && disputed.has(path);
        return is_protected && !isOwnRejection
          ? `${finding} is protected, and was hidden by ${hidden_by}.`
          : [];
      }),
  );
}
