import { expect, test } from "vitest";

import type { Pull } from "../../sandbox/scenario/pull.ts";
import { CART, NULL_CHECK, reviewedCart } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

const TAKEN = { method: "POST", path: "/reviews$", status: 502, times: 1, afterEffect: true };
const owner = () => sandbox.as("owner");
const runs = async (pull: Pull) => (await owner().get("/runs", { ...pull.ref })).body.runs;
const statuses = async (pull: Pull) => (await runs(pull)).map(({ status }: any) => status);
const post = ({ id, findings }: any) =>
  owner().post("/runs/post", { runId: id, findings: findings.map(({ id }: any) => ({ id })) });

test("a failed run's review that did reach GitHub is not said again by the next round", async () => {
  await sandbox.settings({ jobs: { retry_seconds: 0 } });
  sandbox.github.faults.add(TAKEN);
  sandbox.github.faults.add({ method: "GET", path: "/reviews$", status: 503, times: 100 });
  const { pull } = await reviewedCart(sandbox, [NULL_CHECK]);
  expect(await statuses(pull)).toEqual(["failed"]);

  sandbox.github.faults.clear();
  await pull.comment("@claude review");
  await sandbox.settle();
  expect(pull.inlineComments()).toHaveLength(1);
  expect(await runs(pull)).toMatchObject([
    { status: "posted", round: 2 },
    { status: "posted", round: 1 },
  ]);
});

test("a staged post that did reach GitHub is not offered again by the next run", async () => {
  await sandbox.settings({ repository_defaults: { mode: "staged" } });
  const { pull } = await reviewedCart(sandbox, [NULL_CHECK]);
  sandbox.github.faults.add(TAKEN);
  expect((await post((await runs(pull))[0])).status).toBe(502);

  await owner().post("/runs", pull.ref);
  await sandbox.settle();
  const [second, first] = await runs(pull);
  expect(first).toMatchObject({ status: "posted", findings: [{ status: "open" }] });
  expect(second.findings.filter(({ status }: any) => status === "staged")).toEqual([]);
  expect(pull.inlineComments()).toHaveLength(1);
});

test("a mention that follows a review is answered, though that run still retries its gate", async () => {
  sandbox.github.faults.add({ method: "PATCH", path: "/check-runs", status: 503, times: 100 });
  await sandbox.settings({ jobs: { retry_seconds: 0 } });
  const reviews = sandbox.queue("REVIEWS");
  await reviews.hold();
  const { pull } = await reviewedCart(sandbox, [NULL_CHECK]);
  await reviews.deliver((await reviews.messages()).at(-1)!.body);
  expect(pull.reviews()).toHaveLength(1);

  await pull.comment("@claude review");
  await sandbox.settle();
  sandbox.github.faults.clear();
  await reviews.release();
  await sandbox.settle();
  expect(pull.reviews()).toHaveLength(2);
});

test("a push between reading the head and listing its files cannot slip past the gate", async () => {
  await sandbox.settings({ repository_defaults: { gate: "enforce" } });
  const { pull } = await reviewedCart(sandbox, [], { draft: true });
  sandbox.model.script({});
  const files = { "cart.ts": `${CART}eval(input);\n` };
  sandbox.github.faults.interrupt(/\/files$/, () => pull.push({ files }));
  await pull.markReady();
  await sandbox.settle();

  expect(await runs(pull)).toMatchObject([{ status: "posted", headSha: pull.headSha }]);
  expect(pull.checks().at(-1)).toMatchObject({ conclusion: "failure" });
});
