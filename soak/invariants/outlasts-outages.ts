import { type Evidence, sumOf } from "../evidence.ts";

/** How the Worker words a failure of either service that it should have waited out. */
const OUTAGE_WORDS =
  /GitHub answered (?:5\d\d|429)|GitHub could not be reached|model call failed|API is failing/;
/** Only a request that was refused outright may end as a failed job. */
const REFUSAL_WORDS = /GitHub answered 403|Anthropic refused the request/;

function losses({ pulls, failedJobs }: Evidence): string[] {
  return [
    ...pulls.flatMap(({ name, runs, posts }) => [
      ...runs
        .filter(({ reason }) => OUTAGE_WORDS.test(reason ?? ""))
        .map(({ id, status, reason }) => `${name}: run ${id} is ${status}. ${reason}`),
      ...posts
        .filter(({ body }) => OUTAGE_WORDS.test(body))
        .map(({ marker }) => `${name}: ${marker} blames an outage.`),
    ]),
    ...failedJobs
      .filter(({ reason }) => !REFUSAL_WORDS.test(reason ?? ""))
      .map(({ message, reason }) => `A job was given up: ${message}. ${reason}`),
  ];
}

function overspending({ world, start, ledgerCalls }: Evidence): string[] {
  return world.outages
    .filter(({ service, from }) => service === "model" && from >= start.at)
    .flatMap(({ from, until }) => {
      const calls = ledgerCalls.filter(
        ({ reservedAt }) => reservedAt >= from && reservedAt < until,
      );
      const charged = sumOf(calls, ({ cost, worstCase }) => cost ?? worstCase);
      const cap = start.caps.daily_usd;
      return charged > cap / 10 ? `An outage cost ${charged} µ$, and daily_usd is ${cap}.` : [];
    });
}

/** That the delayed work is done in the end is for `answered` and `answered-once` to say. */
export function outlastsOutages(evidence: Evidence): string[] {
  return [...losses(evidence), ...overspending(evidence)];
}
