import { playSampleTeam, seedTeamSkill } from "../sandbox/demo/team/play.ts";
import { type Sandbox, startSandbox } from "../sandbox/sandbox.ts";
import type { DecisionView } from "../src/contract/api/insights.ts";
import type { LedgerRow } from "../src/contract/spend.ts";
import type { Figure } from "./benchmark.ts";

async function spentOn(sandbox: Sandbox, kind: LedgerRow["kind"]): Promise<number[]> {
  const { body } = await sandbox.as("owner").get("/budget/ledger", { limit: 200 });
  const rows: LedgerRow[] = body.rows;
  return rows.filter((row) => row.kind === kind && row.calls > 0).map(({ spentUsd }) => spentUsd);
}

function sum(amounts: number[]): number {
  return amounts.reduce((total, amount) => total + amount, 0);
}

/** The sample team seldom says why, so its dearest case is that every drop gets a reason. */
async function explainEveryDrop(sandbox: Sandbox): Promise<void> {
  const owner = sandbox.as("owner");
  const { body } = await owner.get("/decisions", { source: "stage", limit: 200 });
  const decisions: DecisionView[] = body.decisions;
  for (const { kind, repo, number, label: finding } of decisions.toReversed()) {
    if (kind !== "dropped") continue;
    await owner.post("/feedback", {
      repo,
      number,
      finding,
      rating: "down",
      reason: "not-worth-fixing",
    });
    await sandbox.settle();
  }
}

export default async function learningCost(): Promise<Figure[]> {
  const sandbox = await startSandbox();
  try {
    await seedTeamSkill(sandbox);
    await playSampleTeam(sandbox);
    const reviews = sum(await spentOn(sandbox, "review"));
    const asPlayed = sum(await spentOn(sandbox, "draft"));
    await explainEveryDrop(sandbox);
    const jobs = await spentOn(sandbox, "draft");
    const share = { unit: "%", atMost: 10 };
    return [
      {
        label: "The sample team's reviews, at the stand-in's token counts",
        value: reviews,
        unit: "USD",
      },
      { label: "Learning as a share of that", value: (100 * asPlayed) / reviews, ...share },
      {
        label: "The same, with a reason for every drop",
        value: (100 * sum(jobs)) / reviews,
        ...share,
      },
      { label: "Learning jobs that called the model", value: jobs.length, atLeast: 1 },
    ];
  } finally {
    await sandbox.close();
  }
}
