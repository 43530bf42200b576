import { type SQL, sql } from "drizzle-orm";

import { findings } from "../../findings/tables.ts";
import { librarySkills, notes, revisions, rules } from "../../guidance/tables.ts";
import { decisions } from "../../learning/decisions/tables.ts";
import { learnings } from "../../learning/learnings/tables.ts";
import type { Database } from "../../platform/database.ts";
import { IS_SEED } from "./parts/revisions.ts";

/** Promotions, dismissals and outcomes exist only beside one of these. Settings do not count. */
const CONTENTS: Record<string, SQL> = {
  "skills or profiles": sql`${revisions} where not ${IS_SEED}`,
  "library skills": sql`${librarySkills}`,
  rules: sql`${rules}`,
  notes: sql`${notes}`,
  learnings: sql`${learnings}`,
  findings: sql`${findings}`,
  decisions: sql`${decisions}`,
};

/** Names what the install holds that a restore would run into. */
export async function contentsOf(db: Database): Promise<string[]> {
  const checks = Object.entries(CONTENTS).map(async ([name, rows]) =>
    (await db.all(sql`select 1 from ${rows} limit 1`)).length > 0 ? [name] : [],
  );
  return (await Promise.all(checks)).flat();
}
