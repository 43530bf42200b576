import { DatabaseSync } from "node:sqlite";

import * as fc from "fast-check";
import { beforeEach, describe, expect, it } from "vitest";

import { LedgerPage, SpendReport } from "../../../src/contract/spend.ts";
import { DEFAULT_SETTINGS } from "../../../src/install/settings/defaults.ts";
import { DAY, MINUTE } from "../../../src/platform/time.ts";
import { admitRun } from "../../../src/spend/book/admission.ts";
import {
  abandonOverdueCalls,
  abandonRun,
  closeRun,
  nextOverdueAt,
  reportCall,
  reserveCall,
  settleCall,
  spendOfRun,
} from "../../../src/spend/book/calls.ts";
import { noteAnswering } from "../../../src/spend/book/outage.ts";
import { liftPause, startPause } from "../../../src/spend/book/pause.ts";
import { ledgerPage, spendReport } from "../../../src/spend/book/report.ts";
import { createSchema, type Sql } from "../../../src/spend/book/schema.ts";
import type { AdmissionRequest, Budget } from "../../../src/spend/ledger.ts";

const usage = { input: 100, output: 10, cacheWrite: 100, cacheRead: 600 };

let sql: Sql;
let now: number;
let budget: Budget;
let queries: Map<string, any[]>;

beforeEach(() => {
  const db = new DatabaseSync(":memory:");
  queries = new Map();
  sql = (query, ...values) => {
    queries.set(query, values);
    return db.prepare(query).all(...values) as any;
  };
  createSchema(sql);
  now = Date.parse("2026-12-10T12:00:00Z");
  budget = { ...DEFAULT_SETTINGS.budget };
});

function admit(runId: string, changes: Partial<AdmissionRequest> = {}): any {
  const request: AdmissionRequest = {
    runId,
    kind: "review",
    repositoryId: 1,
    pullNumber: null,
    askedByPerson: true,
    models: ["claude-sonnet-5-6"],
    effort: "standard",
    reviewableLines: 200,
    reviewedSince: null,
    settings: { budget, prices: {} },
  };
  return admitRun(sql, { ...request, ...changes }, now);
}

function reserve(runId: string, callId: string, usd: number, share = 1) {
  const call = { runId, callId, worstCaseMicros: usd * 1e6, share, budget };
  const reservation = reserveCall(sql, call, now);
  noteAnswering(sql, callId);
  return reservation;
}

function settle(callId: string, usd: number) {
  settleCall(sql, callId, { kind: "reported", costMicros: usd * 1e6, usage });
}

function spend(runId: string, usd: number, changes: Partial<AdmissionRequest> = {}) {
  admit(runId, changes);
  expect(reserve(runId, `${runId}/1`, usd)).toEqual({ kind: "reserved" });
  settle(`${runId}/1`, usd);
}

const report = (repositoryIds: number[] | null = null) =>
  SpendReport.parse(spendReport(sql, { budget, repositoryIds, days: 3 }, now));
const rows = () => ledgerPage(sql, { repositoryIds: null }).rows;
const refusedBy = (setting: string) => ({
  kind: "refused",
  setting,
  reason: expect.stringContaining(`\`${setting}\``),
});

describe("admission", () => {
  it("makes one row, and answers a repeat as it did the first time", () => {
    const first = admit("a");
    expect(first).toEqual({
      kind: "admitted",
      effort: "standard",
      estimateMicros: 150_000,
      at: now,
    });
    now += MINUTE;
    expect(admit("a", { effort: "deep" })).toEqual(first);
    expect(rows()).toHaveLength(1);
  });

  it.each([
    ["enabled", false],
    ["monthly_usd", 0.1],
    ["daily_usd", 0],
    ["repository_monthly_usd", 0.1],
    ["run_usd", 0.01],
    ["max_reviews_per_pull_request", 0],
  ])(
    "is refused by budget.%s = %s, leaves no row, and succeeds once that is changed",
    (key, value) => {
      budget = { ...budget, [key]: value };
      expect(admit("a", { pullNumber: 7 })).toEqual(refusedBy(`budget.${key}`));
      expect(rows()).toEqual([]);
      budget = DEFAULT_SETTINGS.budget;
      expect(admit("a", { pullNumber: 7 }).kind).toBe("admitted");
    },
  );

  it("does not count a reply on a pull request as one of its runs", () => {
    budget.max_reviews_per_pull_request = 1;
    const kinds = (["reply", "review", "reply", "review"] as const).map(
      (kind, index) => admit(`run ${index}`, { kind, pullNumber: 7 }).kind,
    );
    expect(kinds).toEqual(["admitted", "admitted", "admitted", "refused"]);
  });

  it("refuses a run if any of its models has no price", () => {
    expect(admit("a", { models: ["claude-sonnet-5-6", "claude-next"] })).toEqual(
      refusedBy("prices"),
    );
  });

  it("lowers the effort as far as needed before it refuses", () => {
    const efforts = [0.3, 0.29, 0.14, 0.07].map((cap) => {
      budget.run_usd = cap;
      return admit(`at ${cap}`, { effort: "deep" }).effort;
    });
    expect(efforts).toEqual(["deep", "standard", "quick", undefined]);
  });

  it("keeps the last 15% of a cap for what a person asks for", () => {
    budget.daily_usd = 2;
    spend("a", 1.7);
    expect(admit("b", { askedByPerson: false }).kind).toBe("admitted");
    reserve("b", "open", 0.01);
    expect(admit("c", { askedByPerson: false })).toEqual(refusedBy("budget.daily_usd"));
    expect(admit("c").kind).toBe("admitted");
  });

  it("counts descriptions toward a pull request's limit, for 24 hours", () => {
    budget.max_reviews_per_pull_request = 2;
    admit("a", { pullNumber: 7 });
    admit("b", { pullNumber: 7, kind: "describe" });
    now += DAY - 1;
    expect(admit("c", { pullNumber: 7 })).toEqual(refusedBy("budget.max_reviews_per_pull_request"));
    expect(admit("d", { pullNumber: 7, repositoryId: 2 }).kind).toBe("admitted");
    now += 1;
    expect(admit("c", { pullNumber: 7 }).kind).toBe("admitted");
  });
});

describe("the estimate", () => {
  it("is fitted from the tenth sample on, and scales with price and effort", () => {
    for (let index = 1; index <= 10; index++) {
      expect(admit(`probe ${index}`).estimateMicros).toBe(150_000);
      spend(`r${index}`, 0.25 + index / 8, { reviewableLines: index * 100 });
      closeRun(sql, `r${index}`, true, now);
    }
    expect(admit("review").estimateMicros).toBe(500_000);
    expect(admit("description", { kind: "describe" }).estimateMicros).toBe(500_000);
    expect(admit("dear", { models: ["claude-opus-5-6"], effort: "deep" }).estimateMicros).toBe(2e6);
  });

  it("does not carry the slope of small reviews on to a large change", () => {
    for (let index = 1; index <= 10; index++) {
      spend(`r${index}`, index / 64, { reviewableLines: index });
      closeRun(sql, `r${index}`, true, now);
    }
    expect(admit("large", { reviewableLines: 4010 })).toMatchObject({
      effort: "standard",
      estimateMicros: 10 * 15_625 + 4000 * 150,
    });
  });

  it("takes only full, complete reviews with exact usage as samples", () => {
    spend("full", 0.25);
    spend("description", 0.25, { kind: "describe" });
    spend("incremental", 0.25, { reviewedSince: "abc" });
    spend("partial", 0.25);
    spend("inexact", 0.25);
    reserve("inexact", "lost", 0.25);
    admit("no call");
    for (const { runId } of rows()) closeRun(sql, runId, runId !== "partial", now);

    const samples = rows().filter((row) => row.reviewedLines !== null);
    expect(samples).toMatchObject([{ runId: "full", reviewedLines: 200 }]);
  });
});

describe("reservations", () => {
  it("counts open reservations against a cap, and frees what a call did not use", () => {
    budget.daily_usd = 1;
    admit("a");
    admit("b");
    reserve("a", "1", 0.75);
    expect(reserve("b", "2", 0.5)).toEqual(refusedBy("budget.daily_usd"));
    settle("1", 0.5);
    expect(reserve("b", "2", 0.5).kind).toBe("reserved");
    expect(report().day).toMatchObject({ spentUsd: 0.5, reservedUsd: 0.5 });
  });

  it("changes nothing when a reservation, a settlement or a close is repeated", () => {
    spend("a", 1);
    const closed = closeRun(sql, "a", true, now);
    const before = [report().month, rows()];
    reserve("a", "a/1", 2);
    settle("a/1", 0.5);
    settleCall(sql, "a/1", { kind: "unknown" });
    expect(closeRun(sql, "a", false, now + 1)).toEqual(closed);
    expect(closed).toEqual({ costMicros: 1e6, usage });
    expect([report().month, rows()]).toEqual(before);
  });

  it("holds a call to its share of the run cap", () => {
    spend("a", 1);
    expect(reserve("a", "2", 1, 0.5)).toEqual(refusedBy("budget.run_usd"));
    expect(reserve("a", "2", 2.5, 9)).toEqual(refusedBy("budget.run_usd"));
    expect(reserve("a", "2", 2).kind).toBe("reserved");
  });

  it("stops an admitted run at the kill switch", () => {
    admit("a");
    budget.enabled = false;
    expect(reserve("a", "1", 0.25)).toEqual(refusedBy("budget.enabled"));
  });

  it("settles an unbilled call at nothing, and an abandoned one at its worst case", () => {
    admit("a");
    admit("b");
    reserve("a", "1", 1);
    reserve("a", "2", 0.5);
    reserve("b", "3", 0.25);
    settleCall(sql, "1", { kind: "unbilled" });
    abandonRun(sql, "a");
    expect(spendOfRun(sql, "a").costMicros).toBe(500_000);
    expect(report().month).toMatchObject({ spentUsd: 0.5, reservedUsd: 0.25 });
  });

  it("gives up on a reservation after 20 minutes", () => {
    admit("a");
    reserve("a", "old", 1);
    now += 5 * MINUTE;
    reserve("a", "new", 0.5);
    abandonOverdueCalls(sql, now + 15 * MINUTE);
    expect(report().month).toMatchObject({ spentUsd: 1, reservedUsd: 0.5 });
    expect(nextOverdueAt(sql)).toBe(now + 20 * MINUTE);
  });

  it("charges a call to the UTC day and month in which it was reserved", () => {
    now = Date.parse("2026-12-31T23:59:59Z");
    admit("a");
    reserve("a", "1", 2);
    now += MINUTE;
    settle("1", 1);
    expect(report().month).toMatchObject({ period: "2027-01", spentUsd: 0, reservedUsd: 0 });
    expect(report().byDay[1]).toEqual({ day: "2026-12-31", spentUsd: 1, reservedUsd: 0 });
  });

  it("caps each repository by itself", () => {
    budget.repository_monthly_usd = 1;
    spend("a", 1);
    expect(reserve("a", "2", 0.25)).toEqual(refusedBy("budget.repository_monthly_usd"));
    spend("b", 1, { repositoryId: 2 });
    spend("c", 2, { repositoryId: null, kind: "draft" });
  });

  it("scans no table's history to admit, reserve, settle or close", () => {
    queries.clear();
    spend("a", 1, { pullNumber: 7 });
    closeRun(sql, "a", true, now);
    nextOverdueAt(sql);
    const steps = Array.from(queries).flatMap(([query, values]) =>
      sql<{ detail: string }>(`explain query plan ${query}`, ...values),
    );
    expect(steps.map((step) => step.detail).filter((step) => step.startsWith("SCAN"))).toEqual([
      "SCAN runs USING INDEX samples",
      "SCAN unanswered",
      "SCAN calls USING INDEX open_calls",
    ]);
  });
});

describe("an outage", () => {
  it("costs at most a tenth of the day's cap, with one trial at a time, however runs arrive", async () => {
    const step = fc.record({
      usd: fc.integer({ min: 5, max: 200 }),
      fails: fc.boolean(),
      seconds: fc.nat(300),
    });
    const property = fc.property(fc.array(step, { minLength: 100, maxLength: 300 }), (steps) => {
      for (const table of ["runs", "calls", "totals", "unanswered", "failures"])
        sql(`delete from ${table}`);
      now = Date.parse("2026-12-10T00:00:00Z");
      const open: string[] = [];
      let hasFailed = false;
      let trial: string | undefined;
      const failOne = () => {
        reportCall(sql, open.shift()!, { settlement: { kind: "unknown" }, report: "failing" }, now);
        hasFailed = true;
      };
      for (const [index, { usd, fails, seconds }] of steps.entries()) {
        now += seconds * 1000;
        if (fails && open.length > 0) failOne();
        const id = `run ${index}`;
        admit(id);
        const call = { runId: id, callId: id, share: 1, budget, retrySeconds: 30 };
        let answer = reserveCall(sql, { ...call, worstCaseMicros: usd * 1e4 }, now);
        if (answer.kind === "held" && answer.until === "probed") {
          answer = reserveCall(sql, { ...call, worstCaseMicros: 700, isProbe: true }, now);
        }
        if (answer.kind !== "reserved") continue;
        if (hasFailed) expect(open).not.toContain(trial);
        if (hasFailed) trial = id;
        open.push(id);
      }
      while (open.length > 0) failOne();
      expect(trial).toBeDefined();
      expect(report().month.spentUsd).toBeLessThanOrEqual(budget.daily_usd / 10);
    });
    await fc.assert(property, { seed: 20_261_229, numRuns: 10 });
  });

  it("lets real calls go once a probe is answered", () => {
    for (const id of ["a", "b"]) admit(id);
    reserve("a", "lost", 0.5);
    reportCall(sql, "lost", { settlement: { kind: "unknown" }, report: "failing" }, now);
    expect(reserve("b", "real", 0.5)).toEqual({ kind: "held", until: "probed" });
    const probe = { runId: "b", callId: "probe", worstCaseMicros: 700, share: 1, budget };
    reserveCall(sql, { ...probe, isProbe: true }, now);
    expect(reserve("a", "again", 0.5)).toEqual({ kind: "held", until: "outage_over" });
    reportCall(
      sql,
      "probe",
      { settlement: { kind: "reported", costMicros: 30, usage }, report: "probe_answered" },
      now,
    );
    expect(reserve("b", "real", 0.5)).toEqual({ kind: "reserved" });
  });

  it("keeps to a tenth and one call an hour while only probes are answered, and then ends", () => {
    const runIds = Array.from({ length: 20 }, (_, index) => `run ${index}`);
    for (const id of runIds) admit(id);
    const answered = { kind: "reported", costMicros: 30, usage } as const;
    function tryCall(runId: string) {
      const call = { runId, callId: `${runId} ${now}`, share: 1, budget, retrySeconds: 30 };
      const real = () => reserveCall(sql, { ...call, worstCaseMicros: 670_000 }, now);
      let answer = real();
      if (answer.kind === "held" && answer.until === "probed") {
        const callId = `probe ${call.callId}`;
        reserveCall(sql, { ...call, callId, worstCaseMicros: 700, isProbe: true }, now);
        reportCall(sql, callId, { settlement: answered, report: "probe_answered" }, now);
        answer = real();
      }
      return answer.kind === "reserved" ? [call.callId] : [];
    }
    function failFor(minutes: number) {
      for (let minute = 0; minute < minutes; minute += 1, now += MINUTE) {
        for (const callId of runIds.flatMap(tryCall))
          reportCall(sql, callId, { settlement: { kind: "unknown" }, report: "failing" }, now);
      }
      return report().month.spentUsd;
    }

    const firstHour = failFor(59);
    expect(firstHour).toBeLessThanOrEqual(budget.daily_usd / 10);
    expect(failFor(120) - firstHour).toBeCloseTo(2 * 0.67, 2);

    now += 60 * MINUTE;
    const [trial] = runIds.flatMap(tryCall);
    reportCall(sql, trial!, { settlement: answered, report: "answered" }, now);
    now += MINUTE;
    expect(runIds.flatMap(tryCall)).toHaveLength(4);
  });
});

describe("a pause", () => {
  it("stops the install's key for 15 minutes, and not a person's own", () => {
    admit("running");
    startPause(sql, "key_rejected", now);
    startPause(sql, "key_rejected", now + MINUTE);
    expect(admit("a").reason).toBe(
      "Anthropic rejected `ANTHROPIC_API_KEY`, so calls wait until 12:15 UTC.",
    );
    expect(reserve("running", "1", 1)).toEqual(refusedBy("ANTHROPIC_API_KEY"));
    spend("own", 1, { personalKey: true });
    now += 15 * MINUTE;
    expect(admit("a").kind).toBe("admitted");
  });

  it("is reported, and can be lifted", () => {
    startPause(sql, "provider_limit", now);
    expect(report().pause).toEqual({ cause: "provider_limit", until: "2026-12-10T12:15:00.000Z" });
    liftPause(sql);
    expect(admit("a").kind).toBe("admitted");
  });
});

describe("reports", () => {
  it("has nothing to project or share before any call", () => {
    expect(report()).toMatchObject({ runsOutAt: null, cacheShare: null, byRepository: [] });
  });

  it("breaks spend down by day and repository, showing only those asked for", () => {
    spend("a", 1);
    now += DAY;
    spend("b", 2, { repositoryId: 2 });
    spend("c", 0.5, { repositoryId: null, kind: "draft" });

    expect(report().byRepository.map((row) => row.repositoryId)).toEqual([2, 1, null]);
    expect(report().byDay.map((day) => day.spentUsd)).toEqual([0, 1, 2.5]);
    expect(report([1])).toMatchObject({
      month: { spentUsd: 3.5, capUsd: 200 },
      byDay: [{ spentUsd: 0 }, { spentUsd: 1 }, { spentUsd: 0 }],
      byRepository: [{ repositoryId: 1, spentUsd: 1 }],
      usage,
      cacheShare: 0.75,
    });
    expect(report([]).byRepository).toEqual([]);
  });

  it("projects when the month's cap runs out, if it does", () => {
    spend("a", 3);
    now = Date.parse("2026-12-13T00:00:00Z");
    expect(report().runsOutAt).toBeNull();
    budget.monthly_usd = 10;
    expect(report().runsOutAt).toBe("2026-12-20T00:00:00.000Z");
  });

  it("pages through the rows of some repositories, newest first", () => {
    for (const index of [1, 2, 3, 4, 5, 6, 7, 8])
      admit(`r${index}`, { repositoryId: 1 + (index % 2) });
    const first = LedgerPage.parse(ledgerPage(sql, { repositoryIds: [1], limit: 2 }));
    const second = ledgerPage(sql, { repositoryIds: [1], limit: 2, before: first.next! });
    expect([...first.rows, ...second.rows].map((row) => row.runId)).toEqual([
      "r8",
      "r6",
      "r4",
      "r2",
    ]);
    expect(second.next).toBeNull();
    expect(ledgerPage(sql, { repositoryIds: [] }).rows).toEqual([]);
  });
});
