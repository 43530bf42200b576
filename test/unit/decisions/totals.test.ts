import * as fc from "fast-check";
import { expect, test } from "vitest";

import { DecisionKind } from "../../../src/contract/decision.ts";
import { asRow, type Decision } from "../../../src/learning/decisions/decision.ts";
import { byFinding } from "../../../src/learning/decisions/log.ts";
import { periodsAt, spansCovering } from "../../../src/learning/decisions/periods.ts";
import { countInto, isEmpty, type TotalsByKey } from "../../../src/learning/decisions/totals.ts";
import { DAY, lastDays, utcDay } from "../../../src/platform/time.ts";

const anyDecision = fc.record({
  findingId: fc.constantFrom("a", "b", "c"),
  kind: fc.constantFrom(...DecisionKind.options, "posted", "down", "dropped"),
  at: fc.integer({ min: 0, max: 20 * DAY }),
  by: fc.record({
    account: fc.constantFrom({ id: 1, login: "one" }, { id: 2, login: "two" }),
    authority: fc.constantFrom("person", "agent"),
  }),
  skill: fc.constantFrom(null, "team"),
  isDry: fc.constantFrom(false, false, true),
});
const anyLog = fc
  .uniqueArray(anyDecision, { selector: ({ at }) => at, maxLength: 25, size: "max" })
  .map((all) => all.map((each) => ({ ...each, repositoryId: 1, pullNumber: 1, key: "k" })));

/** As the log does it: each arrival takes back its finding's count, and adds the new one. */
function totalsAfter(arrivals: Parameters<typeof asRow>[0][]) {
  const sheet: TotalsByKey = new Map();
  const log: Decision[] = [];
  for (const arrival of arrivals) {
    const earlier = byFinding(log).get(arrival.findingId!) ?? [];
    log.push(asRow(arrival, earlier.length));
    countInto(sheet, earlier, -1);
    countInto(sheet, [...earlier, log.at(-1)!], 1);
  }
  return new Map([...sheet].filter(([, total]) => !isEmpty(total)));
}

test("totals count each decision and each posted finding once, in any order of arrival", async () => {
  const property = fc.property(anyLog, (log) => {
    const totals = totalsAfter(log);
    expect(totalsAfter(log.toReversed())).toEqual(totals);

    const real = (kind: string) => log.filter((each) => each.kind === kind && !each.isDry);
    // All time, the weeks and the days each add up to the whole.
    const overall = [...totals.values()].filter(({ facet }) => facet === "all");
    for (const rows of Map.groupBy(overall, ({ period }) => period.length).values()) {
      const sum = (counter: "kept" | "edited" | "dropped" | "dry" | "noise" | "fixed" | "open") =>
        rows.reduce((total, row) => total + row[counter], 0);
      expect(sum("kept")).toBe(real("kept").length);
      expect(sum("edited")).toBe(real("edited").length);
      // Only a later decision on its finding can take a drop back.
      const lastWords = real("dropped").filter(
        (drop) => !log.some(({ findingId, at }) => findingId === drop.findingId && at > drop.at),
      );
      expect(sum("dropped")).toBeGreaterThanOrEqual(lastWords.length);
      expect(sum("dropped")).toBeLessThanOrEqual(real("dropped").length);
      expect(sum("dry")).toBe(log.filter(({ kind, isDry }) => isDry && kind !== "posted").length);
      const posted = new Set(real("posted").map(({ findingId }) => findingId));
      expect(sum("noise") + sum("fixed") + sum("open")).toBe(posted.size);
    }
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});

test("a window's periods count each moment inside it once, and none outside", async () => {
  const anyTime = fc.integer({ min: Date.UTC(2026, 10), max: Date.UTC(2027, 2) });
  const length = fc.integer({ min: 1, max: 100 });
  const property = fc.property(anyTime, length, anyTime, (now, windowDays, at) => {
    const days = lastDays(windowDays, now);
    const spans = spansCovering(days);
    const counting = periodsAt(at).flatMap((period) =>
      spans.filter(({ from, to }) => from <= period && period <= to),
    );
    expect(counting).toHaveLength(days.includes(utcDay(at)) ? 1 : 0);
  });
  await fc.assert(property, { seed: 5, numRuns: 300 });
});
