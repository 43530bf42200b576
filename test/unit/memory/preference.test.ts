import { expect, test } from "vitest";

import { preferenceFilter, viewFrom } from "../../../src/learning/preference/filter.ts";
import { learn, type TrainingExample, unlearn } from "../../../src/learning/preference/learn.ts";
import {
  combineMemories,
  decodeMemory,
  emptyMemory,
  encodeMemory,
  type PreferenceMemory,
} from "../../../src/learning/preference/memory.ts";
import { simulatedHistory } from "../../support/simulated-team.ts";

const STYLE = {
  id: "f1",
  severity: "medium",
  body: "rename tidy naming clearer wording readability",
} as const;

function filterOf(own: PreferenceMemory, ...others: PreferenceMemory[]) {
  return preferenceFilter(viewFrom(own, others));
}

function taught(length: number, dropsStyle: boolean, others: PreferenceMemory[] = []) {
  const own = emptyMemory();
  const visible = combineMemories(others);
  for (const finding of simulatedHistory(length, (topic) => dropsStyle && topic === "style")) {
    const assessment = preferenceFilter({ own, visible })(finding);
    if (assessment.choice === "hide") continue;
    const outcome = finding.outcome === "dropped" ? "dropped" : "kept";
    learn({ finding, assessment, outcome, step: visible.step + 1 }, own, visible);
  }
  return own;
}

function distance(a: PreferenceMemory, b: PreferenceMemory) {
  return Math.max(...a.counts.map((count, cell) => Math.abs(count - (b.counts[cell] ?? 0))));
}

const strict = taught(400, true);

test("hides nothing until it has a record", () => {
  expect(filterOf(emptyMemory())(STYLE).choice).toBe("show");
  expect(filterOf(taught(20, true))(STYLE).choice).toBe("show");
  expect(filterOf(strict)(STYLE).choice).toBe("hide");
  expect(filterOf(strict)({ ...STYLE, body: "crash overflow deadlock" }).choice).toBe("show");
});

test.each([{ severity: "critical" }, { severity: "high" }, { category: "security" }] as const)(
  "never touches %o",
  (trait) => {
    expect(filterOf(strict)({ ...STYLE, ...trait })).toEqual({ score: null, choice: "show" });
  },
);

test("audits one in ten, and always the same ones", () => {
  const findings = Array.from({ length: 2000 }, (_, id) => ({ ...STYLE, id: String(id) }));
  const audits = () => {
    const assess = filterOf(strict);
    return findings.filter((finding) => assess(finding).choice === "audit");
  };
  expect(audits().length / findings.length).toBeCloseTo(0.1, 1);
  expect(audits()).toEqual(audits());
});

test("another repository's memory counts only when it is passed", () => {
  expect(filterOf(emptyMemory(), strict)(STYLE).choice).toBe("hide");
  expect(filterOf(emptyMemory())(STYLE).choice).toBe("show");
});

test("a repository that keeps what others drop stops losing it", () => {
  expect(filterOf(taught(300, false, [strict]), strict)(STYLE).choice).toBe("show");
});

test("its own and its newer decisions weigh more", () => {
  const once = (outcome: TrainingExample["outcome"], step: number) => {
    const memory = emptyMemory();
    learn({ finding: STYLE, outcome, step }, memory);
    learn(
      {
        finding: { ...STYLE, body: "a b c d e f g h" },
        outcome: outcome === "kept" ? "dropped" : "kept",
        step,
      },
      memory,
    );
    return memory;
  };
  const score = (own: PreferenceMemory, other: PreferenceMemory) =>
    filterOf(own, other)(STYLE).score ?? 0;
  const [dropped, kept] = [once("dropped", 1), once("kept", 1)];
  expect(score(dropped, kept)).toBeGreaterThan(score(kept, dropped));
  expect(score(dropped, once("kept", 6000))).toBeLessThan(score(kept, dropped));
});

test("a lesson can be taken back long after", () => {
  const assessment = { score: 70, choice: "audit" } as const;
  const lesson: TrainingExample = { finding: STYLE, assessment, outcome: "kept", step: 10 };
  const later: TrainingExample = { finding: STYLE, outcome: "dropped", step: 900 };
  const [changed, direct] = [emptyMemory(), emptyMemory()];
  learn(lesson, changed);
  learn(later, changed, direct);
  expect(distance(changed, direct)).toBeGreaterThan(0.5);
  unlearn(lesson, changed);
  expect(distance(changed, direct)).toBeLessThan(1e-5);
  expect(changed.audits).toEqual({ decided: 0, kept: 0 });
});

test("the sum of repositories' memories equals one that learned it all", () => {
  const [even, odd, all] = [emptyMemory(), emptyMemory(), emptyMemory()];
  for (const finding of simulatedHistory(200, () => false)) {
    const step = all.step + 1;
    learn({ finding, outcome: "kept", step }, step < 120 && step % 2 ? odd : even, all);
  }
  expect(distance(combineMemories([odd, even]), all)).toBeLessThan(0.05);
});

test("a protected finding teaches nothing", () => {
  const memory = emptyMemory();
  learn({ finding: { ...STYLE, category: "security" }, outcome: "dropped", step: 1 }, memory);
  expect(distance(memory, emptyMemory())).toBe(0);
});

test("decided audits are counted, with those that were kept", () => {
  const memory = emptyMemory();
  for (let step = 1; step <= 20; step += 1) {
    const outcome = step <= 3 ? "kept" : "dropped";
    learn({ finding: STYLE, assessment: { score: 70, choice: "audit" }, outcome, step }, memory);
  }
  expect(memory.audits).toEqual({ decided: 20, kept: 3 });
});

test("a memory is stored at a fixed size, and damage is noticed", () => {
  const bytes = encodeMemory(strict);
  expect(bytes).toHaveLength(132_056);
  expect(decodeMemory(bytes)).toEqual(strict);
  expect(() => decodeMemory(bytes.subarray(1))).toThrow("damaged");
});
