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
    `Posts          ${tally(posts.map(({ marker }) => marker.split(":")[0] ?? ""))}`,
    `Gate           ${tally(checks)}`,
    `Decisions      ${tally(decisions.map(({ source }) => source))}`,
    `GitHub         ${github.log.length} requests, of which ${github.log.filter(({ status }) => status >= 500 || status === 403 || status === 429).length} were failed`,
    `Model          ${modelCalls.length} calls, of which ${failedCalls.length} were failed`,
    `Spend          ${dollars(sumOf(modelCalls, billFor))} billed, ${dollars(sumOf(ledgerCalls, ({ cost }) => cost))} in the ledger`,
    `Kills          ${world.kills.length}`,
  ];
}
