import { expect, test } from "vitest";

import { measureAgreement } from "../../../src/findings/agreement.ts";

const FINDING = {
  path: "a.ts",
  line: 10,
  severity: "high",
  title: "Cache key",
  body: "omits tenant",
};

function run(findings: object[], changes = {}): any {
  return { headSha: "c1", skill: "review", model: "m1", effort: "quick", findings, ...changes };
}

function independent(first: object, second: object, changes: object = { model: "m2" }) {
  const finding = { ...FINDING, ...first };
  const runs = [run([finding]), run([{ ...FINDING, ...second }], changes)];
  return measureAgreement<any>(runs).independent.get(finding);
}

test.each([
  ["equal severities six lines apart", {}, { line: 16 }, 2],
  ["equal severities seven lines apart", {}, { line: 17 }, 1],
  ["one bucket on one line", { severity: "critical" }, { severity: "medium" }, 2],
  ["low and nit on one line", { severity: "low" }, { severity: "nit" }, 2],
  ["one bucket a line apart", {}, { severity: "medium", line: 11 }, 1],
  ["two buckets", { severity: "medium" }, { severity: "low" }, 1],
  ["another path", {}, { path: "b.ts" }, 1],
  ["one shared word", {}, { title: "Cache", body: "grows forever" }, 1],
  ["equal but thin text", { title: "Bug", body: "" }, { title: "Bug", body: "" }, 1],
  ["two file-level findings", { line: null }, { line: null, severity: "nit" }, 2],
  ["a file-level and a line finding", { line: null }, { line: 1 }, 1],
])("%s", (_, first, second, expected) => {
  expect(independent(first, second)).toBe(expected);
});

test("only another configuration on the same commit confirms", () => {
  const changes = [{}, { skill: "s2" }, { effort: "deep" }, { model: "m2", headSha: "c2" }];
  expect(changes.map((change) => independent({}, {}, change))).toEqual([1, 2, 2, 1]);
});

test("counts each configuration once and gives the confirmed share", () => {
  const { independent: counts, confirmedShare } = measureAgreement<any>([
    run([{ ...FINDING }, { ...FINDING, path: "b.ts" }]),
    run([{ ...FINDING }], { model: "m2" }),
    run([{ ...FINDING }], { model: "m2" }),
  ]);
  expect([...counts.values()]).toEqual([2, 1, 2, 2]);
  expect(confirmedShare).toBe(0.75);
  expect(measureAgreement([]).confirmedShare).toBeNull();
});
