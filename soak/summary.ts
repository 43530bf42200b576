import { type Evidence, sumOf } from "./evidence.ts";
import { billFor, MICROS } from "./invariants/within-caps.ts";
import { query } from "./world.ts";

function tally(names: readonly string[]): string {
  const groups = [...Map.groupBy(names, (name) => name)].sort(
    ([, a], [, b]) => b.length - a.length,
  );
  return groups.map(([name, { length }]) => `${length} ${name}`).join(", ") || "none";
}

function dollars(micros: number): string {
  return `$${(micros / MICROS).toFixed(2)}`;
}

/** What the simulation got the Worker to do, without which a pass would say little. */
export async function summarise({
  world,
  pulls,
  ledgerCalls,
  modelCalls,
}: Evidence): Promise<string[]> {
  const { github } = world.sandbox;
  const runs = pulls.flatMap(({ runs }) => runs);
  const posts = pulls.flatMap(({ posts }) => posts);
  const refusals = runs.flatMap(({ reason }) => /budget\.\w+/.exec(reason ?? "")?.[0] ?? []);
  const decisions = await query<{ source: string }>(world, "select source from decisions");
  const intents = await query<{ intent: string | null }>(world, "select intent from replies");
  const hidden = await query<{ by: string }>(
    world,
    "select hidden_by as `by` from run_findings where hidden_by is not null",
  );
  const failures = runs.filter(({ status }) => status === "failed");
  const deliveries = github.read.deliveries();
  const failedCalls = modelCalls.filter(({ usage, broken }) => !usage || broken);
  const checks = github.log.flatMap(
    ({ body }) => /"conclusion":"(\w+)"/.exec(JSON.stringify(body))?.[1] ?? [],
  );
  return [
    `Pull requests  ${pulls.length}, with ${sumOf(pulls, ({ story }) => story.heads.size)} heads and ${sumOf(pulls, ({ story }) => story.mentions.length)} mentions`,
    `Deliveries     ${deliveries.length}, of which ${deliveries.filter(({ redelivery }) => redelivery).length} repeats`,
    `Runs           ${tally(runs.map(({ status }) => status))}`,
    `Refused by     ${tally(refusals)}`,
    `Failed by      ${tally(failures.map(({ reason }) => JSON.stringify(reason?.split(/[:.]/)[0])))}`,
    `Replies        ${tally(intents.map(({ intent }) => intent ?? "unread"))}`,
    `Hidden by      ${tally(hidden.map(({ by }) => by))}`,
    `Posts          ${tally(posts.map(({ marker }) => marker.split(":")[0] ?? ""))}`,
    `Gate           ${tally(checks)}`,
    `Decisions      ${tally(decisions.map(({ source }) => source))}`,
    `GitHub         ${github.log.length} requests, of which ${github.log.filter(({ status }) => status >= 500 || status === 403 || status === 429).length} were failed`,
    `Model          ${modelCalls.length} calls, of which ${failedCalls.length} were failed`,
    `Spend          ${dollars(sumOf(modelCalls, billFor))} billed, ${dollars(sumOf(ledgerCalls, ({ cost }) => cost))} in the ledger`,
    `Outages        ${tally(world.outages.map(({ service }) => service))}`,
    `Reloads        ${tally(world.reloads.map(({ status }) => `with ${status}`))}`,
    `Kills          ${world.kills.length}`,
  ];
}
