import { env } from "cloudflare:workers";
import * as fc from "fast-check";
import { expect, test } from "vitest";

import { compareSeverity, isProtected, SEVERITIES } from "../../src/contract/vocabulary.ts";
import { applyJudgements } from "../../src/engine/judge/apply.ts";
import type { ProposedFinding } from "../../src/engine/outcome.ts";
import { isOffer, reconcile } from "../../src/findings/reconcile.ts";
import { recordRound } from "../../src/findings/record-round.ts";
import { type Finding, findingsOfPull, updateFinding } from "../../src/findings/store.ts";
import { resolvePolicy } from "../../src/guidance/policy/policy.ts";
import { DEFAULT_SETTINGS } from "../../src/install/settings/defaults.ts";
import { authorityOf } from "../../src/learning/decisions/authority.ts";
import { about } from "../../src/learning/decisions/decision.ts";
import { recordDecisions } from "../../src/learning/decisions/record.ts";
import { promptMemory } from "../../src/learning/recall/prompt-memory.ts";
import { readVerdicts } from "../../src/learning/recall/verdict-memory.ts";
import { worstRejectedByLearning } from "../../src/learning/recall/worst-rejected.ts";
import { settleFinding } from "../../src/learning/verdicts/settle.ts";
import { filterFindings } from "../../src/pipeline/verbs/review/filter.ts";
import { commit, openDatabase } from "../../src/platform/database.ts";
import type { PullScope } from "../../src/pulls/scope.ts";
import { learning, recollection } from "../support/memory.ts";

const AUTHOR = 1;
const COMPLAINTS = ["Refund amount can be negative", "Connection leaks on timeout"];
const { blockOn } = resolvePolicy(DEFAULT_SETTINGS.repository_defaults);

const severity = fc.constantFrom(...SEVERITIES);
const pull = fc.constantFrom(1, 1, 2);
const raised = fc.record({
  complaint: fc.nat(COMPLAINTS.length - 1),
  severity,
  category: fc.constantFrom("correctness", "correctness", "correctness", "security"),
  answer: fc.constantFrom("upheld", "upheld", "untrue", "unwanted", "demoted"),
  cites: fc.nat(5),
});
const round = fc.record({
  kind: fc.constant("round"),
  pull,
  isPosted: fc.boolean(),
  raised: fc.uniqueArray(raised, { minLength: 1, selector: ({ complaint }) => complaint }),
});
const rejection = fc.record({
  kind: fc.constant("rejection"),
  pull,
  which: fc.nat(3),
  rater: fc.constantFrom(AUTHOR, 2),
  speaker: fc.constantFrom("person", "person", "agent"),
  teaches: fc.boolean(),
});
const limits = fc.record({
  kind: fc.constant("limits"),
  minSeverity: severity,
  maxFindings: fc.constantFrom(1, 20),
});
type Drawn<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Value> ? Value : never;

let repositories = 0;

/** A repository on real D1, whose rounds take every step that can hide a finding. */
function newRepository() {
  const db = openDatabase(env.DB);
  const repositoryId = (repositories += 1);
  const repositorySettings = { ...DEFAULT_SETTINGS.repository_defaults, gate: "enforce" as const };
  const log = { error: (_event: string, error: unknown) => expect.unreachable(String(error)) };
  const install = { db, log, variables: { DRY_RUN: false } };
  const scopeOf = (number: number) =>
    ({
      install,
      log,
      number,
      repositoryId,
      repositorySettings,
      settings: DEFAULT_SETTINGS,
      repository: { id: repositoryId, isPrivate: true },
    }) as unknown as PullScope;
  const learnings: ReturnType<typeof learning>[] = [];
  const rejected: (Finding & { byPerson: boolean })[] = [];

  async function judged(drawn: Drawn<typeof raised>[]) {
    const verdicts = await readVerdicts(db, repositoryId, ["refund.ts"]);
    const worstRejected = await worstRejectedByLearning(db, learnings);
    const { entries } = promptMemory(recollection({ verdicts, applied: learnings, worstRejected }));
    const candidates = drawn.map((each, index) => {
      const title = COMPLAINTS[each.complaint]!;
      const finding: ProposedFinding = {
        path: "refund.ts",
        line: 1 + 20 * each.complaint,
        endLine: null,
        quote: title,
        severity: each.severity,
        category: each.category,
        title,
        body: title,
        suggestion: null,
        confidence: 1,
        rationale: "",
        rule: null,
        criticalPath: null,
        replyTo: null,
        sameAs: null,
        demotedBy: null,
        hidden: null,
      };
      return { id: index + 1, finding };
    });
    const judgements = drawn.map(({ answer, cites }, index) => ({
      id: index + 1,
      verdict: answer,
      reason: "",
      severity: "nit" as const,
      ref: entries[cites % entries.length]?.ref ?? "L0",
      same_as: null,
      duplicate_of: null,
    }));
    const batch = { candidates, toRule: [], earlier: [], elsewhere: [], withMemory: true };
    const proposed = candidates.map(({ finding }) => finding);
    return applyJudgements(proposed, [{ batch, judgements, citable: { entries, blockOn } }]);
  }

  async function review(step: Drawn<typeof round>) {
    const scope = scopeOf(step.pull);
    const runId = crypto.randomUUID();
    const earlier = (await findingsOfPull(db, scope)).map((each) => ({ ...each, stands: true }));
    const proposed = await judged(step.raised);
    const matched = reconcile({
      runId,
      proposed,
      rulings: [],
      earlier,
      isStaged: true,
      isDry: false,
    });
    const offers = matched.filter((entry) => isOffer(entry) && entry.raised);
    const policy = resolvePolicy(repositorySettings);
    const { hidings } = await filterFindings(
      scope,
      { policy, authorId: AUTHOR, inReview: [] },
      offers,
    );
    const entries = matched.map((entry) => {
      const hidden = hidings[offers.indexOf(entry)];
      return hidden ? { ...entry, role: "hidden" as const, hidden } : entry;
    });
    const record = {
      pull: scope,
      runId,
      headSha: "",
      files: [],
      entries,
      earlier,
      rulings: [],
      at: 0,
    };
    const posts = entries
      .filter((entry) => step.isPosted && isOffer(entry))
      .map(({ id }) => updateFinding(db, id, { status: "open", postedAt: 1 }));
    await commit(db, [...recordRound(db, record), ...posts]);
    return findingsOfPull(db, scope);
  }

  async function reject(step: Drawn<typeof rejection>, at: number) {
    const scope = scopeOf(step.pull);
    const shown = (await findingsOfPull(db, scope)).filter(({ status }) => status !== "hidden");
    const finding = shown[step.which % shown.length];
    if (!finding) return;
    const account = { id: step.rater, login: "" };
    const stakes = { authorId: AUTHOR, blockOn };
    const authority = authorityOf({ account, kind: step.speaker }, finding, stakes);
    const down = { kind: "down", key: String(at), at, by: { account, authority } } as const;
    await recordDecisions(scope.install, [{ ...about(finding), ...down }]);
    await settleFinding(scope, finding.number);
    rejected.push({ ...finding, byPerson: authority === "person" });
    if (!step.teaches) return;
    const evidence = [{ pullNumber: step.pull, number: finding.number }];
    const id = learnings.length + 1;
    learnings.push(learning({ id, source: "drafted", origins: [repositoryId], evidence }));
  }

  return { review, reject, rejected, repositorySettings };
}

test("no verdicts, learnings or limits hide a worse finding than was rejected, or clear the gate", async () => {
  const causes = new Set<string | null>();
  const steps = fc.array(fc.oneof(round, round, rejection, rejection, limits), {
    minLength: 5,
    maxLength: 9,
  });

  const property = fc.asyncProperty(round, steps, async (first, rest) => {
    const { review, reject, rejected, repositorySettings } = newRepository();
    for (const [at, step] of [first, ...rest].entries()) {
      if (step.kind === "limits") Object.assign(repositorySettings, step);
      if (step.kind === "rejection") await reject(step, at + 1);
      if (step.kind !== "round") continue;

      const findings = await review(step);
      for (const each of step.raised) {
        const isAsBad = (other: Finding) => compareSeverity(other.severity, each.severity) <= 0;
        const isIt = ({ title }: Finding) => title === COMPLAINTS[each.complaint];
        const stored = findings.filter(isIt);
        const standing = stored.filter(({ status }) => status === "open" || status === "staged");
        if (standing.some(isAsBad)) continue;

        for (const { hiddenBy } of stored) causes.add(hiddenBy);
        if (blockOn.includes(each.severity) || isProtected(each)) {
          expect(rejected.filter((other) => other.byPerson && isIt(other)).some(isAsBad)).toBe(
            true,
          );
        } else if (!stored.some(({ hiddenBy }) => hiddenBy === "policy")) {
          expect(rejected.some(isAsBad)).toBe(true);
        }
      }
    }
  });
  await fc.assert(property, { seed: 12, numRuns: 80 });
  // Or the property would hold of steps that hide nothing.
  expect([...causes]).toEqual(
    expect.arrayContaining(["policy", "suppression", "verdict", "learning"]),
  );
});
