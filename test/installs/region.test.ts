import { expect, test } from "vitest";

import { openCart } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();
const UNSUPPORTED_REGION = { status: 403, message: "Request not allowed" };

test("a review that the provider turns away for its region is tried again", async () => {
  sandbox.model.faults.add({ ...UNSUPPORTED_REGION, times: 4 });
  const { pull } = await openCart(sandbox);
  await sandbox.settle();
  expect(pull.inlineComments()).toHaveLength(1);
});

test("a draft from an unsupported region says so, costs nothing and is no outage", async () => {
  const { name: repo } = await sandbox.repo({ files: { "a.ts": "a\n" } });
  await sandbox.settle();
  sandbox.model.faults.add({ ...UNSUPPORTED_REGION, times: 99 });
  const owner = sandbox.as("owner");
  const spent = async () => (await owner.get("/budget")).body.month.spentUsd;
  const before = await spent();
  const { body } = await owner.post("/profile/build", { repo });
  expect(body.error.message).toMatch(/does not serve the region.*placement/);
  expect(await spent()).toBe(before);
  const { checks } = (await owner.fetch("/healthz")).body;
  expect(checks.filter(({ status }: any) => status !== "ok")).toEqual([]);
});

test("any other 403 is final", async () => {
  sandbox.model.faults.add({ status: 403, message: "This key may not use the model", times: 99 });
  const { pull } = await openCart(sandbox);
  await sandbox.settle();
  const { runs } = (await sandbox.as("owner").get("/runs", pull.ref)).body;
  expect(runs).toMatchObject([{ status: "failed" }]);
});
