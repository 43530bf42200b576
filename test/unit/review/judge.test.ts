import * as fc from "fast-check";
import { describe, expect, it } from "vitest";

import { roleOf } from "../../../sandbox/model/behaviour/answer.ts";
import { isProtected, SEVERITIES } from "../../../src/contract/vocabulary.ts";
import type { EarlierFinding, PromptMemory } from "../../../src/engine/input.ts";
import type { Model } from "../../../src/model/model.ts";
import { finding, numberedLines, pullRequest, saying, useStandIn } from "./harness.ts";

const standIn = useStandIn();

const MEMORY: PromptMemory = {
  forReviewers: "",
  forJudge: "REMEMBERED: L3, PR #12 F2",
  entries: [
    { ref: "L3", kind: "learning", text: "The gateway checks input.", shownWhole: true },
    { ref: "PR #12 F2", kind: "verdict", text: "Not worth fixing.", shownWhole: false },
  ],
};

function judging(findings: object[], verdicts: any[]) {
  standIn.server.script({
    findings: findings.map((each, index) => ({ path: "a.ts", line: index + 1, ...each })),
    verdicts,
  });
  const pr = pullRequest(standIn.model, {}, { "a.ts": numberedLines(80) });
  pr.input.memory = MEMORY;
  return pr;
}

function earlier(number: number, fields: Partial<EarlierFinding>): EarlierFinding {
  return { ...finding(), number, state: "open", needsRuling: true, ...fields };
}

describe("memory", () => {
  it.each([
    [{ verdict: "untrue" }, { hidden: { by: "judge", ref: null } }],
    [{ verdict: "unwanted", ref: "L3" }, { hidden: { by: "learning", ref: "L3" } }],
    [{ verdict: "untrue", ref: "l3" }, { hidden: { by: "learning", ref: "L3" } }],
    [{ verdict: "unwanted", ref: "PR #12 F2", open: true }, { hidden: { by: "verdict" } }],
    [{ verdict: "unwanted", ref: "PR #12 F2" }, { hidden: null }],
    [{ verdict: "unwanted", ref: "L99" }, { hidden: null }],
    [{ verdict: "unwanted" }, { hidden: null }],
    [
      { verdict: "demoted", ref: "L3", severity: "nit" },
      { severity: "nit", demotedBy: "L3" },
    ],
    [
      { verdict: "demoted", severity: "nit" },
      { severity: "medium", demotedBy: null },
    ],
    [{ verdict: "demoted", ref: "L3", severity: "high" }, { severity: "medium" }],
  ])("acts only through an entry seen whole: %j", async (verdict, expected) => {
    const { findings } = await judging([{ title: "A" }], [{ title: "A", ...verdict }]).review();
    expect(findings).toMatchObject([expected]);
  });

  it("still reaches the other findings when one is protected", async () => {
    const verdicts = ["A", "B"].map((title) => ({ title, verdict: "unwanted", ref: "L3" }));
    const pr = judging([{ title: "A", category: "security" }, { title: "B" }], verdicts);
    expect((await pr.review()).findings.map((each) => each.hidden?.by)).toEqual([
      undefined,
      "learning",
    ]);
  });

  it("cannot hide a milder repeat of a protected finding", async () => {
    const pr = judging(
      [{ title: "A" }],
      [{ title: "A", verdict: "unwanted", ref: "L3", sameAs: 4 }],
    );
    pr.input.earlier = [earlier(4, { category: "security", needsRuling: false })];
    expect((await pr.review()).findings).toMatchObject([{ sameAs: 4, hidden: null }]);
  });
});

describe("the judge's own view", () => {
  const reason = "The stand-in judge was scripted to say so.";
  it.each([
    [
      { severity: "high" },
      "overstated",
      { severity: "low", rationale: expect.stringContaining(`from high to low: ${reason}`) },
    ],
    [{ severity: "nit" }, "overstated", { severity: "nit" }],
    [{ severity: "critical" }, "overstated", { severity: "critical" }],
    [{ category: "security" }, "overstated", { severity: "medium" }],
    [{ severity: "medium" }, "excluded", { hidden: { by: "judge", reason } }],
    [{ severity: "high" }, "excluded", { hidden: null }],
    [{ category: "security" }, "excluded", { hidden: null }],
  ])("of %j as %s", async (fields, verdict, expected) => {
    const pr = judging([{ title: "A", ...fields }], [{ title: "A", verdict, severity: "low" }]);
    pr.input.guidance.blockOn = ["critical", "high"];
    expect((await pr.review()).findings).toMatchObject([expected]);
    expect(standIn.sent("judge")[0]).toContain("## Leave alone");
  });
});

it("merges duplicates that are heard in different conversations", async () => {
  const many = Array.from({ length: 35 }, (_, index) => ({ title: `T${index}` }));
  const { findings } = await judging(many, [
    { title: "T34", duplicateOf: "T0" },
    { title: "T0", duplicateOf: "T34" },
  ]).review();
  expect(findings.filter((each) => each.hidden?.by === "duplicate")).toHaveLength(1);
});

it("keeps the stronger of two duplicates, whichever the judge named", async () => {
  const pr = judging(
    [{ title: "A", severity: "critical" }, { title: "B" }],
    [{ title: "A", duplicateOf: "B" }],
  );
  expect((await pr.review()).findings.map((each) => each.hidden?.by)).toEqual([
    undefined,
    "duplicate",
  ]);
});

it("keeps the findings and marks the review partial when the judge cannot run", async () => {
  const comments = [{ path: "a.ts", line: 1, quote: "step(1);", body: "Wrong." }];
  standIn.server.enqueue(saying({ comments }), saying("Hm."), saying("Hm."));
  const { findings, shortfall } = await judging([], []).review();
  expect(findings).toMatchObject([{ hidden: null }]);
  expect(shortfall).toContain("The judge did not finish");
});

it("hears many findings in several conversations", async () => {
  const many = Array.from({ length: 65 }, (_, index) => ({ title: `T${index}` }));
  const { findings } = await judging(many, [{ title: "T64", verdict: "untrue" }]).review();
  expect(findings.filter((each) => each.hidden).map((each) => each.title)).toEqual(["T64"]);
  expect(standIn.sent("judge")).toHaveLength(3);
});

describe("earlier findings", () => {
  const head = { "a.ts": numberedLines(500, { 450: "  save( 'x' )" }) };

  it("are ruled fixed when mended, and open where they now stand when only reformatted", async () => {
    standIn.server.script({ findings: [] });
    const pr = pullRequest(standIn.model, {}, head);
    pr.input.earlier = [
      earlier(1, { quote: "broken();" }),
      earlier(2, { quote: 'save("x");', line: 2 }),
      earlier(3, { quote: "untouched();", needsRuling: false }),
    ];
    expect((await pr.review()).rulings).toMatchObject([
      { number: 1, fixed: true, location: null },
      { number: 2, fixed: false, location: { line: 450, quote: "  save( 'x' )" } },
    ]);
  });

  it("lend their number to a repeat, and are not fixed while it stands", async () => {
    standIn.server.script({
      findings: [{ path: "a.ts", line: 9, title: "A title" }],
      rulings: [{ number: 1, fixed: true }],
    });
    const pr = pullRequest(standIn.model, {}, head);
    pr.input.earlier = [earlier(1, { quote: "broken();" })];
    expect(await pr.review()).toMatchObject({
      findings: [{ sameAs: 1 }],
      rulings: [{ fixed: false, location: { line: 9 } }],
    });
  });

  it("are ruled on with no memory in view when protected", async () => {
    const pr = judging([{ title: "A" }], []);
    pr.input.earlier = [earlier(1, { quote: "broken();", severity: "critical" })];
    await pr.review();
    const rulingRequests = standIn.sent("judge").filter((sent) => sent.includes("data:to-rule"));
    expect(rulingRequests).not.toEqual([]);
    expect(rulingRequests.join()).not.toContain("REMEMBERED");
  });
});

it("protects security and critical findings whatever the judge answers", async () => {
  const id = fc.integer({ min: 0, max: 6 });
  const kind = fc.record({
    severity: fc.constantFrom(...SEVERITIES),
    category: fc.constantFrom("security", "correctness", "style"),
  });
  const verdict = fc.record({
    id,
    verdict: fc.constantFrom(
      "upheld",
      "untrue",
      "Duplicate",
      "duplicate",
      "unwanted",
      "demoted",
      "?",
    ),
    duplicate_of: fc.option(id),
    same_as: fc.constantFrom(null, 1, 2, 9),
    ref: fc.constantFrom(null, "L3", "PR #12 F2"),
    severity: fc.constantFrom(null, ...SEVERITIES),
  });
  const answer = fc.array(verdict, { maxLength: 8, size: "max" });

  await fc.assert(
    fc.asyncProperty(
      fc.array(kind, { minLength: 1, maxLength: 5 }),
      answer,
      answer,
      async (kinds, blind, informed) => {
        const comments = kinds.map((each, index) => ({
          ...each,
          path: "a.ts",
          line: index + 1,
          quote: `step(${index + 1});`,
          title: `Title-${index}`,
        }));
        const withMemory: string[] = [];
        const model: Model = {
          async call(request) {
            const sent = JSON.stringify(request);
            const seesMemory = /REMEMBERED|open_memory/.test(sent);
            if (seesMemory) withMemory.push(sent);
            const said =
              roleOf(request) === "reviewer"
                ? { comments }
                : { verdicts: seesMemory ? informed : blind };
            return {
              kind: "answered",
              message: { ...saying(said), stop_reason: "end_turn" } as any,
            };
          },
        };
        const pr = pullRequest(model, {}, { "a.ts": numberedLines(6) });
        pr.input.memory = MEMORY;
        pr.input.earlier = [
          earlier(1, { needsRuling: false, state: "closed" }),
          earlier(2, { needsRuling: false, category: "security" }),
        ];
        const { findings } = await pr.review();

        expect(findings).toHaveLength(kinds.length);
        for (const [index, judged] of findings.entries()) {
          const said = blind.findLast((each) => each.id === index + 1);
          if (
            ![...blind, ...informed].some((each) =>
              [each.id, each.duplicate_of].includes(index + 1),
            )
          ) {
            expect(judged).toMatchObject({ ...kinds[index], hidden: null });
          }
          if (!isProtected(kinds[index]!)) {
            expect([null, "L3"]).toContain(judged.hidden?.ref ?? judged.demotedBy);
            continue;
          }
          expect(withMemory.join()).not.toContain(judged.title);
          expect(judged).toMatchObject({ ...kinds[index], demotedBy: null });
          expect([null, 2]).toContain(judged.sameAs);
          if (judged.hidden?.by === "duplicate") {
            const rank = SEVERITIES.indexOf(judged.severity);
            const keepers = findings.filter((each) => !each.hidden && isProtected(each));
            expect(keepers.some((each) => SEVERITIES.indexOf(each.severity) <= rank)).toBe(true);
          } else if (judged.hidden) {
            expect([judged.hidden.by, said?.verdict]).toEqual(["judge", "untrue"]);
          }
        }
      },
    ),
    { seed: 20261225, numRuns: 600 },
  );
});
