import { type Evidence, ledgerRows, sumOf } from "../evidence.ts";
import { query } from "../world.ts";

function counted(kind: string): string {
  return `select count(*) from decisions where repository_id = r.id and kind = '${kind}'`;
}

function inBucket(bucket: string): string {
  return `select count(*) from standings where repository_id = r.id and bucket = '${bucket}'`;
}

/** Each running total of the decision log, and the plain count that it must equal. */
const RECOUNTS = {
  kept: counted("kept"),
  edited: counted("edited"),
  dropped: counted("dropped"),
  "noise + fixed + open": `select count(distinct finding_id) from decisions
    where repository_id = r.id and kind = 'posted'`,
  noise: inBucket("noise"),
  fixed: inBucket("fixed"),
};

async function wrongDecisionTotals({ world }: Evidence): Promise<string[]> {
  const breaches: string[] = [];
  for (const [total, recount] of Object.entries(RECOUNTS)) {
    for (const period of ["period = 'all'", "period like 'week:%'", "period like '2%'"]) {
      const rows = await query<{ name: string; stored: number; counted: number }>(
        world,
        `select r.name, (${recount}) as counted, (select total(${total}) from decision_totals
           where repository_id = r.id and facet = 'all' and ${period}) as stored
         from repositories as r where stored != counted`,
      );
      breaches.push(
        ...rows.map(
          ({ name, stored, counted }) =>
            `${name}: ${total} is ${stored} where ${period}, and the log gives ${counted}.`,
        ),
      );
    }
  }
  return breaches;
}

async function wrongLedgerTotals({ world }: Evidence): Promise<string[]> {
  const sums = "select total(cost), total(iif(cost is null, worstCase, 0)) from calls";
  const periods = await ledgerRows<{ name: string }>(
    world,
    `select period || ' of account ' || account as name from totals as t
     where (spent, reserved) != (${sums} join runs on runs.id = runId
       where instr(date(reservedAt / 1000, 'unixepoch'), t.period) = 1
       and t.account in (-1, coalesce(repositoryId, 0)))`,
  );
  const runs = await ledgerRows<{ name: string }>(
    world,
    `select 'run ' || id as name from runs as r where (spent, reserved) != (${sums} where runId = r.id)`,
  );
  return [...periods, ...runs].map(
    ({ name }) => `The ledger's total for ${name} differs from its calls.`,
  );
}

function wrongRunCosts({ pulls, ledgerCalls }: Evidence): string[] {
  const callsOf = Map.groupBy(ledgerCalls, ({ runId }) => runId);
  return pulls
    .flatMap(({ runs }) => runs)
    .filter(
      ({ id, cost_micros }) => cost_micros !== sumOf(callsOf.get(id) ?? [], ({ cost }) => cost),
    )
    .map(
      ({ id, cost_micros }) => `Run ${id} records ${cost_micros} µ$, which differs from its calls.`,
    );
}

export async function totalsMatch(evidence: Evidence): Promise<string[]> {
  return [
    ...(await wrongDecisionTotals(evidence)),
    ...(await wrongLedgerTotals(evidence)),
    ...wrongRunCosts(evidence),
  ];
}
