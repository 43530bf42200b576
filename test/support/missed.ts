import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Repo } from "../../sandbox/scenario/repo.ts";
import { CART, ROUNDING } from "./cart.ts";

/** Leaves a finding in a learning's record, and the miss that it turned out to be. */
export async function teachByMissing(sandbox: Sandbox, repo: Repo) {
  const text = "Billing rounds later";
  const { learning } = (await sandbox.as("owner").post("/learnings", { repo: repo.name, text }))
    .body;
  const verdicts = [{ title: ROUNDING.title!, verdict: "unwanted" as const, ref: learning.id }];
  sandbox.model.script({ findings: [ROUNDING], verdicts });
  const faulty = await repo.openPull({ user: "owner", files: { "cart.ts": CART } });
  await sandbox.settle();
  await faulty.merge();
  sandbox.model.script({ findings: [] });
  const files = { "cart.ts": CART.replace("sum * rate", "Math.round(sum * rate)") };
  await (
    await repo.openPull({ user: "owner", files, body: `A regression from #${faulty.number}` })
  ).merge();
  await sandbox.settle();
}
