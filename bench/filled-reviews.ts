import type { Sandbox } from "../sandbox/sandbox.ts";

const POSTED_OR_DROPPED = "select * from decisions where turn = 0";

const STATEMENTS = [
  `insert into findings (id, repository_id, pull_number, number, status, fingerprint, path, line,
     quote, severity, category, title, body, confidence, rationale, run_id, head_sha, created_at)
   select finding_id, d.repository_id, pull_number, finding_number,
     case bucket when 'open' then 'open' when 'fixed' then 'fixed' else 'dismissed' end,
     finding_id, d.path, line, quote, severity, category, title, body, 1, '',
     d.repository_id || '-' || pull_number, 'head', at
   from (${POSTED_OR_DROPPED}) d join standings using (finding_id)`,
  `insert into run_findings (run_id, finding_id, role) select run_id, id, 'offered' from findings`,
  `insert into runs (id, repository_id, number, verb, cause, status, round, created_at)
   select run_id, repository_id, pull_number, 'review', 'opened', 'posted', 1, min(created_at)
   from findings group by run_id`,
  `insert into pull_requests (repository_id, number, title, author_id, author_login, state,
     head_sha, base_ref, opened_at, updated_at)
   select repository_id, number, 'Invented', 2, 'writer', 'merged', 'head', 'main', created_at,
     created_at from runs`,
  `insert into outcomes (id, kind, repository_id, pull_number, finding_id, finding_number, path,
     summary, is_dry, at)
   select id, case status when 'open' then 'unaddressed' else status end, repository_id,
     pull_number, id, number, path, title, 0, created_at from findings`,
  `insert into outcome_totals (repository_id, day, counts)
   select repository_id, day, json_group_object(kind, count) from (
     select repository_id, date(at / 1000, 'unixepoch') as day, kind, count(*) as count
     from outcomes group by 1, 2, 3) group by 1, 2`,
];

/** Gives the decisions of `fillInstall` their findings, runs, merged pull requests and outcomes. */
export async function fillReviews({ db }: Sandbox): Promise<void> {
  for (const statement of STATEMENTS) await db.prepare(statement).run();
}
