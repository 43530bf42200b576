import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { tell } from "../terminal.ts";
import type { ListedCase } from "./case-list.ts";
import { type Case, casesInHistory, casesInList, isBlamed, type LeftOut } from "./cases.ts";
import { openRepository } from "./history.ts";
import { sampleUnblamed } from "./sample.ts";

export interface SelectOptions {
  list?: boolean;
  checkout?: string[];
  since?: number;
  limit?: number;
  infer?: boolean;
  unblamed?: number;
}

export const DEFAULT_LIMIT = 20;
const BLAMED_FOR_EACH_UNBLAMED = 3;

/** The blamed changes, from `listed` or else from history, and then the sample of unblamed ones. */
export async function selectCases(
  listed: ListedCase[] | undefined,
  options: SelectOptions,
): Promise<{ cases: Case[]; leftOut: LeftOut[] }> {
  const { checkout: folders = [process.cwd()], since = -Infinity, infer = false } = options;
  const { limit = options.list || listed ? Infinity : DEFAULT_LIMIT } = options;
  const repositories = await Promise.all(folders.map(openRepository));
  const { cases, leftOut } = listed
    ? await casesInList(repositories, listed, { since, limit, infer })
    : { cases: await casesInHistory(repositories, { since, limit, infer }), leftOut: [] };

  const [first] = leftOut;
  if (first) {
    const message = `Left out ${countOf(leftOut.length, "case")}, such as ${first.commit}. ${first.reason}`;
    if (cases.length === 0) throw new Fault("not_found", message);
    tell(message);
  }
  const wantsSample = !options.list && cases.every(isBlamed);
  const { unblamed = wantsSample ? Math.ceil(cases.length / BLAMED_FOR_EACH_UNBLAMED) : 0 } =
    options;
  return { cases: [...cases, ...(await sampleUnblamed(cases, unblamed))], leftOut };
}
