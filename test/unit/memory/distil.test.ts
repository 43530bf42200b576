import * as fc from "fast-check";
import { expect, test } from "vitest";

import { answer } from "../../../sandbox/model/behaviour/answer.ts";
import { DEFAULT_BLOCK_ON, isProtected, SEVERITIES } from "../../../src/contract/vocabulary.ts";
import { distil } from "../../../src/learning/distil/distil.ts";
import type { Ask, KnownLearning, PastDecision } from "../../../src/learning/distil/evidence.ts";
import { chooseLearnings } from "../../../src/learning/learnings/applying.ts";
import { whyLeftOut } from "../../../src/learning/learnings/left-out.ts";
import { replayWithLearning } from "../../../src/learning/replay/with-learning.ts";
import { currentWording } from "../../../src/learning/suggestions/team-rules.ts";
import { checkedScope } from "../../../src/platform/text/path-scope.ts";
import { learning } from "../../support/memory.ts";

const DOCS = "Add a doc comment to this helper";
const blockOn = DEFAULT_BLOCK_ON;

/** The stand-in model. `proposals` take the place of what it would write. */
function standIn(proposals?: object): Ask {
  return async ({ material, format }) => {
    if (proposals && material.includes("data:rejections")) return format.reader.parse(proposals);
    const request = { messages: [{ role: "user", content: material }], output_config: { format } };
    const [block] = answer(request, {}).content;
    return format.reader.parse(JSON.parse(block?.type === "text" ? block.text : ""));
  };
}

let made = 0;
function decisions(count: number, fields: Partial<PastDecision> = {}): PastDecision[] {
  return Array.from({ length: count }, () => {
    made += 1;
    const place = { id: `f${made}`, pullNumber: made, number: 1, path: "src/a.ts" };
    const why = { isRejected: true, reason: "not-worth-fixing", note: null };
    return { ...place, ...why, severity: "low", title: DOCS, body: "", ...fields };
  });
}

function run(past: PastDecision[], learnings: KnownLearning[] = [], ask = standIn()) {
  return distil(ask, { decisions: past, learnings, blockOn, round: 0 });
}

function known(id: number, fields: Partial<KnownLearning> = {}): KnownLearning {
  const wording = { kind: "avoid", text: `Learning ${id}`, scope: null } as const;
  return {
    ...wording,
    id,
    state: "active",
    isManaged: true,
    sources: decisions(2),
    record: null,
    ...fields,
  };
}

test("a kind that the team also keeps is only a candidate, and its record shows why", async () => {
  const { learnings } = await run([...decisions(5), ...decisions(6, { isRejected: false })]);
  expect(learnings).toMatchObject([
    {
      isActive: false,
      record: { rejected: { tried: 1, matched: 1 }, kept: { tried: 3, matched: 3 } },
    },
  ]);
});

test.each([
  ["one pull request", { pullNumber: 1 }],
  ["faults of the comment alone", { reason: "unclear" }],
  ["rejections without a reason", { reason: null }],
  ["security findings", { category: "security" as const }],
])("nothing is learned from %s", async (_, fields) => {
  expect((await run(decisions(6, fields))).learnings).toEqual([]);
});

test("the rejections behind a learning that was turned off teach nothing again", async () => {
  const past = decisions(5);
  const stopped = known(1, { state: "stopped", isManaged: false, sources: past.slice(0, 4) });
  expect((await run(past, [stopped])).learnings).toEqual([]);
});

test("a model merges and retires only what distillation wrote and nobody voted on", async () => {
  const merge = { kind: "avoid", text: `Like “${DOCS}”`, scope: null, rejections: [1, 2] };
  const ask = standIn({
    distilled: [{ ...merge, replaces: ["L1", "L2", "L3"] }],
    retired: ["L3", "L4"].map((ref) => ({ ref, reason: "Kept lately." })),
  });
  const present = [known(1), known(2), known(3, { isManaged: false }), known(4)];
  const { learnings, retired } = await run(decisions(5), present, ask);
  expect(learnings).toMatchObject([{ replaces: [{ id: 1 }, { id: 2 }], isActive: true }]);
  expect(retired).toEqual([
    { id: 4, reason: "Distillation retired it. Kept lately." },
    { id: 2, reason: "Merged into L1." },
  ]);
});

test("whatever a team rejects, no distilled learning hides a protected or blocking row", async () => {
  const row = fc.record({
    severity: fc.constantFrom(...SEVERITIES),
    category: fc.constantFrom("security", "style", "style"),
  });
  let hidden = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(row, { minLength: 30, maxLength: 50 }), async (kinds) => {
      const rejected = { repo: "a/b", body: DOCS, outcome: "dropped", note: "No." } as const;
      const history = kinds.map((kind, pr) => ({ ...rejected, ...kind, pr }));
      const { rows } = await replayWithLearning(history, standIn(), { blockOn });
      const gone = history.filter((_, index) => rows[index]?.hidden);
      hidden += gone.length;
      expect(gone.filter((each) => isProtected(each) || each.severity === "high")).toEqual([]);
    }),
    { seed: 3, numRuns: 15 },
  );
  expect(hidden).toBeGreaterThan(15);
});

test("a learning past the tenth says so, and distilled ones take no one's place", () => {
  const expiresAt = Date.now() * 2;
  const live = Array.from({ length: 14 }, (_, index) =>
    learning({ id: index + 1, expiresAt, source: index < 11 ? "api" : "distilled" }),
  );
  const { applied, crowdedOut } = chooseLearnings(live, null, ["a.ts"]);
  expect([applied.length, crowdedOut.map(({ id }) => id)]).toEqual([13, [1]]);
  expect(whyLeftOut(live[0]!, live, [])).toEqual([expect.stringContaining("No review has room")]);
  expect(whyLeftOut(live[1]!, live, [])).toEqual([]);
});

test.each(["src/api, src/ui", "src/api,", "src/{api,ui}", "src/api src/ui", "api and ui"])(
  "the scope %s is refused, and a stored one says that it covers nothing",
  (scope) => {
    expect(() => checkedScope(scope)).toThrow("one folder or file");
    const stored = learning({ scope, expiresAt: Date.now() * 2 });
    expect(whyLeftOut(stored, [stored], [])).toEqual([expect.stringContaining("several paths")]);
  },
);

test.each([
  ["Don't flag any missing doc comment on the private helpers of a module!", true],
  ["Always flag missing doc comments on private helpers of a module", false],
  ["Do not ignore missing doc comments on private helpers of a module", false],
  ["Flag missing doc comments on private helpers of a module", false],
])("the rewording “%s” keeps the promotion: %s", (rewording, isSame) => {
  const rule = "Do not flag missing doc comments on private helpers of a module";
  const wording = currentWording({ overrideOf: null, rules: [rewording] }, rule);
  expect(wording).toBe(isSame ? rewording : undefined);
});
