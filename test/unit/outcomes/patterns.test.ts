import * as fc from "fast-check";
import { expect, test } from "vitest";

import {
  newOutcome,
  type Outcome,
  PASSED_CRITICAL,
} from "../../../src/learning/outcomes/outcome.ts";
import { patternsOf } from "../../../src/learning/outcomes/patterns.ts";

const [PUBLIC, OTHER_PUBLIC, PRIVATE, UNSHARED] = [1, 2, 3, 4];
const SHARING = {
  shared: new Set([PUBLIC, OTHER_PUBLIC, PRIVATE]),
  open: new Set([PUBLIC, OTHER_PUBLIC]),
};

let made = 0;

/** Each on a pull request and a piece of code of its own, unless `facts` say otherwise. */
function times(count: number, kind: Outcome["kind"], facts: Partial<Outcome> = {}) {
  return Array.from({ length: count }, () => {
    made += 1;
    const occasion = {
      repositoryId: PUBLIC,
      pullNumber: made,
      key: "merge",
      isDry: false,
      at: made,
    };
    const finding = { findingId: `f${made}`, fingerprint: `c${made}`, path: "src/cart.ts" };
    const traits = { severity: "medium", category: "style", summary: "Prefer const" } as const;
    return newOutcome(occasion, { kind, ...finding, ...traits, ...facts });
  });
}

function taught(...outcomes: Outcome[][]) {
  return patternsOf(outcomes.flat(), SHARING).map(
    ({ kind, level, origins }) => `${kind} ${level} ${origins.toSorted((a, b) => a - b).join()}`,
  );
}

test("three like outcomes teach, and two do not", () => {
  expect(taught(times(2, "dismissed"))).toEqual([]);
  expect(taught(times(2, "dismissed"), times(1, "false_positive"))).toEqual(["avoid repository 1"]);
  expect(taught(times(2, "fixed"))).toEqual([]);
  expect(taught(times(2, "fixed"), times(1, "accepted"))).toEqual(["prefer repository 1"]);
});

test("they must be a majority", () => {
  expect(taught(times(3, "dismissed"), times(3, "unaddressed"))).toEqual([]);
  expect(taught(times(4, "dismissed"), times(3, "fixed"))).toEqual(["avoid repository 1"]);
});

test("one piece of code can teach where its file does not, and teaches once", () => {
  const same = times(3, "dismissed", { fingerprint: "same" });
  expect(taught(same, times(5, "unaddressed"))).toEqual(["avoid repository 1"]);
  expect(taught(same)).toEqual(["avoid repository 1"]);
});

test("outcomes in two repositories teach the install", () => {
  const elsewhere = times(1, "dismissed", { repositoryId: OTHER_PUBLIC });
  expect(taught(times(2, "dismissed"), elsewhere)).toEqual(["avoid install 1,2"]);
});

test.each<Partial<Outcome>>([
  { severity: "high" },
  { severity: "critical" },
  { confidence: 0.97 },
  { kind: "gate_regret", detail: PASSED_CRITICAL },
])("two important reasons to look harder teach the install: %o", (facts) => {
  expect(taught(times(1, "fixed", facts))).toEqual([]);
  expect(taught(times(2, "fixed", facts))).toEqual(["prefer install 1"]);
});

test.each<[string, Outcome[]]>([
  ["unaddressed findings", times(9, "unaddressed")],
  ["critical findings", times(9, "false_positive", { severity: "critical" })],
  ["security findings", times(9, "dismissed", { category: "security" })],
  ["one pull request", times(9, "dismissed", { pullNumber: 1 })],
  ["findings on the wrong line", times(9, "dismissed", { detail: "wrong-location" })],
  ["two severe findings", times(2, "dismissed", { severity: "high" })],
  ["thread events", times(9, "thread_unresolved")],
])("nothing is avoided because of %s", (_name, outcomes) => {
  expect(taught(outcomes)).toEqual([]);
});

test("a public repository keeps its own lesson when a private one adds to it", () => {
  const secret = times(1, "dismissed", { repositoryId: PRIVATE, summary: "Secret plan" });
  const [own, wider] = patternsOf([...times(3, "dismissed"), ...secret], SHARING);
  expect(own).toMatchObject({ origins: [PUBLIC], text: expect.not.stringContaining("Secret") });
  expect(wider).toMatchObject({ level: "install", origins: [PUBLIC, PRIVATE] });
});

test("a repository that shares no memory learns alone", () => {
  const alone = { repositoryId: UNSHARED };
  expect(taught(times(2, "dismissed"), times(1, "dismissed", alone))).toEqual([]);
  expect(taught(times(2, "fixed", { ...alone, severity: "high" }))).toEqual([
    "prefer repository 4",
  ]);
});

test("the order of the outcomes does not matter", async () => {
  const all = [
    ...times(3, "dismissed", { fingerprint: "same" }),
    ...["a", "b", "c", "d"].flatMap((summary) => times(1, "fixed", { summary })),
  ];
  const shuffled = fc.shuffledSubarray(all, { minLength: all.length });
  const expected = patternsOf(all, SHARING);
  expect(expected).toHaveLength(2);
  await fc.assert(
    fc.property(shuffled, (outcomes) => {
      expect(patternsOf(outcomes, SHARING)).toEqual(expected);
    }),
    { seed: 6 },
  );
});
