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

test("a staged post that did reach GitHub is not said again by posting another run", async () => {
  await sandbox.settings({ repository_defaults: { mode: "staged" } });
  const { pull } = await reviewedCart(sandbox, [NULL_CHECK]);
  await owner().post("/runs", pull.ref);
  await sandbox.settle();
  const [second, first] = await runs(pull);
  sandbox.github.faults.add(TAKEN);
  expect((await post(first)).status).not.toBe(200);

  expect((await post(second)).status).toBe(409);
  expect(pull.inlineComments()).toHaveLength(1);
  expect(await statuses(pull)).toEqual(["staged", "posted"]);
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
