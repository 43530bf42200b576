import { type SQL, sql, type Table } from "drizzle-orm";

type Value = string | number;

/** Columns are named bare, as in `decided_at`. An index must have `runs`, then `order`. */
interface Merge {
  table: Table;
  /** Each combination of these columns' values is one run of rows in the index. */
  runs: Record<string, readonly Value[]>;
  /** A time, and the column that breaks its ties. */
  order: readonly [time: string, tie: string];
  direction?: "asc" | "desc";
  /** The values of `order` in the last row of the page before. */
  after?: readonly [number, Value];
  /** Rows that fail it are still read, so it should rule out few. */
  where?: SQL;
  limit: number;
}

function combinations(columns: (readonly Value[])[]): Value[][] {
  return columns.reduce<Value[][]>(
    (runs, values) =>
      runs.flatMap((run) => Array.from(new Set(values), (value) => [...run, value])),
    [[]],
  );
}

/**
 * Matches the first `limit` rows of several runs taken together, where `in (…) order by` would
 * read and sort them all. A recursive query with an order is a priority queue, so this reads a few
 * rows for each run and for each result, however long the runs are.
 */
export function inMergedRuns(merge: Merge): SQL {
  const { table, runs, order, direction = "desc", after, where = sql`true`, limit } = merge;
  const [time, tie, way] = [sql.raw(order[0]), sql.raw(order[1]), sql.raw(direction)];
  const beyond = sql.raw(direction === "desc" ? "<" : ">");
  const inRun = sql.raw(
    Object.keys(runs)
      .map((column, index) => `${column} = run.value ->> ${index}`)
      .join(" and "),
  );
  const first = (position: SQL): SQL => sql`(
    select rowid from ${table} where ${inRun} and ${position} and (${where})
    order by ${time} ${way}, ${tie} ${way} limit 1)`;
  // Two seeks, because SQLite would walk a row value's ties from their start.
  const next = (lastTime: SQL | number, lastTie: SQL | Value): SQL => sql`coalesce(
    ${first(sql`${time} = ${lastTime} and ${tie} ${beyond} ${lastTie}`)},
    ${first(sql`${time} ${beyond} ${lastTime}`)})`;
  const found = sql`found.rowid, found.${time}, found.${tie}, run.value`;

  return sql`${table}.rowid in (
    with recursive merged(row_id, last_time, last_tie, value) as (
      select ${found} from json_each(${JSON.stringify(combinations(Object.values(runs)))}) as run
      cross join ${table} as found on found.rowid = ${after ? next(...after) : first(sql`true`)}
      union all
      select ${found} from merged as run
      cross join ${table} as found on found.rowid = ${next(sql`run.last_time`, sql`run.last_tie`)}
      order by 2 ${way}, 3 ${way} limit ${limit}
    )
    select row_id from merged)`;
}
