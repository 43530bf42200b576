import type { ScriptedFinding } from "../../sandbox/model/behaviour/script.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Details } from "../../sandbox/scenario/pull.ts";

/** A small change with two faults, for scenarios about what happens to findings over time. */
export const CART = [
  "export function total(user, items) {",
  "  const rate = user.discount.rate;",
  "  let sum = 0;",
  "  for (const item of items) sum += item.price;",
  "  return sum * rate;",
  "}",
  "",
].join("\n");

export const NULL_CHECK: ScriptedFinding = {
  path: "cart.ts",
  line: 2,
  severity: "high",
  category: "correctness",
  title: "Missing null check on discount",
  body: "A guest has no discount, so reading its rate throws.",
};

export const ROUNDING: ScriptedFinding = {
  path: "cart.ts",
  line: 5,
  severity: "medium",
  category: "correctness",
  title: "Fractional cents reach the invoice",
  body: "The product is never rounded to whole cents.",
};

/** Opens it in a new repository, without waiting for its review. */
export async function openCart(
  sandbox: Sandbox,
  findings: ScriptedFinding[] = [NULL_CHECK],
  details: Details<"openPull"> = {},
) {
  sandbox.model.script({ findings });
  const repo = await sandbox.repo();
  return { repo, pull: await repo.openPull({ files: { "cart.ts": CART }, ...details }) };
}

export async function reviewedCart(...args: Parameters<typeof openCart>) {
  const opened = await openCart(...args);
  await args[0].settle();
  return opened;
}

/** Waits until a run is under way, which a scripted `delayMs` then keeps it. */
export async function untilModelIsCalled(sandbox: Sandbox, times = 1) {
  for (let waits = 0; sandbox.model.log.length < times; waits += 1) {
    if (waits === 3000) throw new Error("The model was not called.");
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}
