import * as fc from "fast-check";
import { describe, expect, test } from "vitest";

import type { Severity } from "../../../src/contract/vocabulary.ts";
import { dismissing, promoting } from "../../../src/learning/suggestions/anchors.ts";
import {
  type Cluster,
  clustersOf,
  type Evidence,
  hasEnoughEvidence,
} from "../../../src/learning/suggestions/clusters.ts";
import { areOneComplaint, withComplaint } from "../../../src/learning/suggestions/complaint.ts";

const SEED = { seed: 5 };

type Details = { severity?: Severity; path?: string; pullNumber?: number; repositoryId?: number };

let clock = 0;
function finding(gist: string, details: Details = {}): Evidence {
  clock += 1;
  const usual = { severity: "low" as const, path: "src/api/a.ts", pullNumber: clock };
  const identity = { findingId: `f${clock}`, repositoryId: 1, at: clock };
  return withComplaint({ ...usual, ...identity, gist, ...details });
}

const dropped = (...findings: Evidence[]) => clustersOf("dropped", findings);
const only = (...findings: Evidence[]) => {
  const clusters = dropped(...findings);
  expect(clusters).toHaveLength(1);
  return clusters[0]!;
};
const anchorsOf = ({ members, outcome }: Cluster) =>
  members.map((member) => ({ ...member, outcome }));

const WORDS = "cache lock retry index timeout header cursor socket locale buffer".split(" ");
const histories = fc
  .array(
    fc.record({
      words: fc.subarray(WORDS, { minLength: 1, maxLength: 5 }),
      severity: fc.constantFrom<Severity>("low", "nit"),
      path: fc.constantFrom("src/api/a.ts", "src/api/v2/b.ts", "src/ui/c.ts"),
    }),
    { minLength: 1, maxLength: 30, size: "max" },
  )
  .map((rows) => rows.map(({ words, ...details }) => finding(words.join(" "), details)));

describe("one complaint", () => {
  test.each([
    ["Missing JSDoc on exported function", "Exported functions are missing their JSDoc", true],
    ["Raw SQL", "Avoid raw SQL in handlers", true],
    ["缺少空值检查", "这里缺少空值检查", true],
    ["Отсутствует проверка ввода", "Нужна проверка ввода", true],
    ["cache lock retry index", "cache lock header cursor socket", true],
    ["cache lock retry index timeout", "cache lock header cursor socket", false],
    ["Unused import", "Unused variable", false],
    ["This should not be in the loop", "This should not be in the header", false],
  ])("%s / %s: %s", (a, b, expected) => {
    expect(areOneComplaint(finding(a), finding(b))).toBe(expected);
  });

  test("needs the same severity and the same first two folders", () => {
    const like = (details: Details) =>
      areOneComplaint(finding("Magic number"), finding("Magic number", details));
    expect(like({ path: "src/api/deep/er/b.ts" })).toBe(true);
    expect(like({ path: "src/ui/a.ts" })).toBe(false);
    expect(like({ path: "src/api.ts" })).toBe(false);
    expect(like({ severity: "nit" })).toBe(false);
  });
});

describe("clusters", () => {
  test("hold each finding once, never part a complaint, and ignore the order given", async () => {
    await fc.assert(
      fc.property(histories, (history) => {
        const clusters = dropped(...history);
        expect(clusters.flatMap(({ members }) => members)).toHaveLength(history.length);
        for (const { members } of clusters) {
          const others = history.filter((each) => !members.includes(each));
          expect(members.some((a) => others.some((b) => areOneComplaint(a, b)))).toBe(false);
          const loners = members.filter(
            (a) => !members.some((b) => a !== b && areOneComplaint(a, b)),
          );
          expect(loners).toHaveLength(members.length === 1 ? 1 : 0);
        }
        expect(dropped(...history.toReversed())).toEqual(clusters);
      }),
      SEED,
    );
  });

  test("answer to a signature however they grow or merge", async () => {
    await fc.assert(
      fc.property(histories, histories, (history, more) => {
        const later = dropped(...history, ...more);
        for (const { signature, members } of dropped(...history)) {
          const answering = later.filter(({ signatures }) => signatures.includes(signature));
          expect(answering).toHaveLength(1);
          expect(answering[0]?.members).toEqual(expect.arrayContaining(members));
        }
      }),
      SEED,
    );
  });

  test("keep their signature as they grow, and have another for another outcome", () => {
    const first = finding("Magic number in timeout");
    const { signature } = only(first, finding("Magic number"));
    expect(only(finding("A magic number again"), first).signature).toBe(signature);
    expect(clustersOf("edited", [first])[0]?.signature).not.toBe(signature);
  });

  test("qualify only with enough findings from two pull requests", () => {
    const on = (...pulls: Details[]) => only(...pulls.map((each) => finding("Magic number", each)));
    const [one, two] = [{ pullNumber: 1 }, { pullNumber: 2 }];
    expect(hasEnoughEvidence(on(one, one, two), 3)).toBe(true);
    expect(hasEnoughEvidence(on(one, one, two), 4)).toBe(false);
    expect(hasEnoughEvidence(on(one, one, one), 3)).toBe(false);
    expect(hasEnoughEvidence(on(one, one, { ...one, repositoryId: 2 }), 3)).toBe(true);
  });
});

describe("a dismissal", () => {
  test("holds as its cluster grows, and hides no other", async () => {
    await fc.assert(
      fc.property(histories, histories, fc.nat(), (history, more, pick) => {
        const before = dropped(...history);
        const dismissed = before[pick % before.length]!;
        const after = dropped(...history, ...more);
        const hidden = after.filter((each) => dismissing(each, anchorsOf(dismissed)).length > 0);
        expect(hidden).toEqual(after.filter(({ members }) => members.includes(dismissed.typical)));
      }),
      SEED,
    );
  });

  test("outlasts its findings, for nearly the same words in the same place", () => {
    const anchors = anchorsOf(only(finding("Missing JSDoc on exported function")));
    const hides = (gist: string, details?: Details) =>
      dismissing(only(finding(gist, details)), anchors).length > 0;
    const same = "Exported function is missing JSDoc";
    expect(hides(same)).toBe(true);
    expect(hides("Missing test for exported function")).toBe(false);
    expect(hides(same, { path: "src/ui/a.ts" })).toBe(false);
    expect(hides(same, { repositoryId: 2 })).toBe(false);
    expect(dismissing(clustersOf("edited", [finding(same)])[0]!, anchors)).toEqual([]);
  });
});

test("a promotion knows its complaint later, wherever its skill reaches", () => {
  const made = { ...finding("Magic number in timeout"), outcome: "dropped" as const };
  const [team, override] = [null, 1].map((overrideOf) => [{ ...made, overrideOf }]);
  const elsewhere = [finding("Magic number", { repositoryId: 2 })];
  expect(promoting(elsewhere, "dropped", team!)).toBeDefined();
  expect(promoting(elsewhere, "edited", team!)).toBeUndefined();
  expect(promoting(elsewhere, "dropped", override!)).toBeUndefined();
  expect(promoting([finding("Magic number")], "dropped", override!)).toBeDefined();
});
