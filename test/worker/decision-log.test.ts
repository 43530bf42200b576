import { env } from "cloudflare:workers";
import * as fc from "fast-check";
import { beforeAll, describe, expect, test } from "vitest";

import { DecisionKind } from "../../src/contract/decision.ts";
import type { Install } from "../../src/install/install.ts";
import { listRepositories, storeInstallation } from "../../src/install/repositories/store.ts";
import { DEFAULT_SETTINGS } from "../../src/install/settings/defaults.ts";
import { changeRepositorySettings } from "../../src/install/settings/store.ts";
import { latestDecided } from "../../src/learning/decisions/decided.ts";
import type { NewDecision } from "../../src/learning/decisions/decision.ts";
import { memorySources } from "../../src/learning/decisions/memory-sources.ts";
import { ALL_TIME } from "../../src/learning/decisions/periods.ts";
import { recordDecisions } from "../../src/learning/decisions/record.ts";
import { verdictsNear } from "../../src/learning/decisions/standings.ts";
import { readTotals } from "../../src/learning/decisions/totals.ts";
import { figuresOf } from "../../src/learning/insights/rates.ts";
import { TABLE } from "../../src/learning/preference/memory.ts";
import { loadView } from "../../src/learning/preference/store.ts";
import { earnedThreshold } from "../../src/learning/preference/track-record.ts";
import { readWindow, windowBlock } from "../../src/learning/recall/window.ts";
import { commit, type Database, openDatabase } from "../../src/platform/database.ts";
import { DAY } from "../../src/platform/time.ts";
import { recount } from "../support/recount.ts";
import { simulatedHistory } from "../support/simulated-team.ts";

const log = {
  error(_event: string, error: unknown) {
    throw error;
  },
};
let db: Database;
let install: Install;

beforeAll(() => {
  db = openDatabase(env.DB);
  install = { db, log } as unknown as Install;
});

let repositories = 0;
const newRepository = () => (repositories += 1);

const person = (id: number) => ({ account: { id, login: `u${id}` }, authority: "person" as const });
const agent = (id: number) => ({ ...person(id), authority: "agent" as const });

function decision(repositoryId: number, finding: number, rest: Partial<NewDecision>): NewDecision {
  const subject = { repositoryId, pullNumber: 1, findingId: `${repositoryId}/${finding}` };
  const text = { title: `Finding ${finding}`, body: "Rename the total.", path: "src/cart.ts" };
  return { ...subject, ...text, kind: "kept", key: "run", at: finding, by: person(1), ...rest };
}

async function figures(repositoryId: number) {
  const totals = await readTotals(db, [repositoryId], [ALL_TIME], ["all", "skill", "path"]);
  return figuresOf(totals.filter(({ facet }) => facet === "all"));
}

test("totals equal a recount after any decisions, repeated and from concurrent writers", async () => {
  const anyDecision = fc.record({
    finding: fc.integer({ min: 0, max: 3 }),
    kind: fc.constantFrom(...DecisionKind.options, "posted", "down", "dropped"),
    at: fc.integer({ min: 0, max: 3 * DAY }),
    by: fc.constantFrom(person(1), person(2), agent(1)),
    skill: fc.constantFrom(null, "team", "built-in"),
    criticalPath: fc.constantFrom(null, "src/**"),
    isDry: fc.constantFrom(false, false, true),
    isImported: fc.boolean(),
  });
  const writers = fc.array(fc.array(anyDecision, { minLength: 1, maxLength: 6 }), {
    minLength: 2,
    maxLength: 4,
  });
  const property = fc.asyncProperty(writers, async (drawn) => {
    const id = newRepository();
    const batches = drawn.map((batch, writer) =>
      batch.map(({ finding, ...rest }, index) =>
        decision(id, finding, {
          ...rest,
          key: `${writer}.${index}`,
          ...(finding ? {} : { findingId: null }),
        }),
      ),
    );
    const added = await Promise.all(
      [...batches, ...batches].map((batch) => recordDecisions(install, batch)),
    );
    const all = batches.flat();
    const real = (kind: string) => all.filter((each) => each.kind === kind && !each.isDry).length;
    const posted = all.filter(({ kind, isDry }) => kind === "posted" && !isDry);
    expect(added.flat()).toHaveLength(all.length);
    expect(await figures(id)).toMatchObject({
      kept: real("kept"),
      edited: real("edited"),
      dryDecisions: all.filter(({ kind, isDry }) => isDry && kind !== "posted").length,
      posted: new Set(posted.map(({ findingId, key }) => findingId ?? key)).size,
    });
    // A drop may be taken back by a later word on its finding, and by nothing else.
    const drops = all.filter(({ kind, isDry }) => kind === "dropped" && !isDry);
    const unanswered = drops.filter(
      (drop) =>
        !all.some(
          (other) => other !== drop && drop.findingId && other.findingId === drop.findingId,
        ),
    );
    const { dropped } = await figures(id);
    expect(dropped).toBeGreaterThanOrEqual(unanswered.length);
    expect(dropped).toBeLessThanOrEqual(drops.length);
  });
  await fc.assert(property, { seed: 5, numRuns: 25 });
  expect(await recount(env.DB)).toEqual([]);
});

test("a recount notices a wrong total", async () => {
  const id = newRepository();
  await recordDecisions(install, [decision(id, 1, {})]);
  const shift = env.DB.prepare(
    "update decision_totals set kept = kept + ? where repository_id = ?",
  );
  await shift.bind(1, id).run();
  expect(await recount(env.DB)).not.toEqual([]);
  await shift.bind(-1, id).run();
});

test("a rate appears with the twentieth decision", async () => {
  const id = newRepository();
  const kindOf = (n: number) => (["kept", "kept", "edited", "dropped"] as const)[n % 4];
  const all = Array.from({ length: 20 }, (_, n) => decision(id, n, { kind: kindOf(n) }));
  await recordDecisions(install, all.slice(1));
  expect(await figures(id)).toMatchObject({ keepRate: null, verbatimRate: null });
  await recordDecisions(install, all);
  expect(await figures(id)).toMatchObject({ keepRate: 0.75, verbatimRate: 0.5, incomplete: false });
});

test("standings come newest first, and verdicts same file first", async () => {
  const [one, two] = [newRepository(), newRepository()];
  await recordDecisions(install, [
    decision(one, 1, { kind: "down" }),
    decision(two, 2, { kind: "dropped" }),
    decision(one, 3, { kind: "down", path: "src/tax.ts" }),
    decision(one, 4, { kind: "down", path: "docs/a.md", category: "security" }),
  ]);
  const latest = await latestDecided(db, [one, two], {
    only: "dropped",
    limit: 2,
    withProtected: false,
  });
  expect(latest.map(({ gist }) => gist)).toEqual(["Finding 3", "Finding 2"]);
  const near = await verdictsNear(db, one, ["src/cart.ts"], 10);
  expect(near.map(({ gist }) => gist)).toEqual(["Finding 1", "Finding 3"]);
});

test("recall bounds dropped and edited findings apart, and gives others the room left", async () => {
  const [own, other] = [newRepository(), newRepository()];
  const some = (id: number, kind: DecisionKind, from: number, length: number) =>
    Array.from({ length }, (_, n) => decision(id, from + n, { kind }));
  await recordDecisions(install, [
    ...some(own, "edited", 0, 13),
    ...some(own, "dropped", 20, 2),
    ...some(other, "dropped", 30, 23),
    ...some(other, "edited", 60, 1),
  ]);
  const window = await readWindow(db, own, [own, other], () => undefined);
  const down = (from: number, length: number) => Array.from({ length }, (_, n) => from - n);
  expect(window.edited.map(({ at }) => at)).toEqual(down(12, 12));
  expect(window.dropped.map(({ at }) => at)).toEqual([21, 20, ...down(52, 22)]);
  expect(windowBlock(window, own).match(/Rename the total/g)).toHaveLength(36);
});

test("memory leaves neither a private repository for a public one, nor one that does not share", async () => {
  const names = ["public", "private", "private2", "unshared"];
  const facts = names.map((name, index) => ({
    id: 9000 + index,
    name,
    installationId: 1,
    isPrivate: name.startsWith("private"),
  }));
  await storeInstallation(db, 1, facts, 1);
  await commit(db, changeRepositorySettings(db, 9003, { shareMemory: false }));
  const sources: Record<string, string[]> = {};
  for (const repository of await listRepositories(db)) {
    const found = await memorySources(db, DEFAULT_SETTINGS, repository);
    sources[repository.name] = found.map(({ name }) => name);
  }
  expect(sources).toEqual({
    public: ["public"],
    private: ["private", "private2", "public"],
    private2: ["private2", "private", "public"],
    unshared: ["unshared", "public"],
  });
});

describe("the stored preference memory", () => {
  async function weights(id: number) {
    const { counts } = (await loadView(db, id, [])).own;
    return { kept: counts[TABLE.keptTotal]!, dropped: counts[TABLE.droppedTotal]! };
  }

  test("concurrent writers each teach once, and a withdrawal takes the lesson back", async () => {
    const [single, many] = [newRepository(), newRepository()];
    const down = (id: number, n: number) => decision(id, n, { kind: "down", title: "Naming" });
    const eight = Array.from({ length: 8 }, (_, n) => n);
    await recordDecisions(install, [down(single, 0)]);
    await Promise.all([...eight, ...eight].map((n) => recordDecisions(install, [down(many, n)])));
    expect((await weights(many)).dropped / (await weights(single)).dropped).toBeCloseTo(8, 0);

    const undo = { kind: "withdrawn", key: "undo", at: 99 } as const;
    await Promise.all(eight.map((n) => recordDecisions(install, [decision(many, n, undo)])));
    expect((await weights(many)).dropped).toBeCloseTo(0, 2);
  });

  test("an imported history earns the filter its threshold", async () => {
    const id = newRepository();
    const history = [...simulatedHistory(220, (topic) => topic === "style")];
    await recordDecisions(
      install,
      history.map(({ body, outcome: kind, pr: pullNumber }, n) =>
        decision(id, n, { kind, body, title: "", pullNumber, isImported: true }),
      ),
    );
    expect(earnedThreshold(await loadView(db, id, []))).not.toBeNull();
    expect(await figures(id)).toMatchObject({ incomplete: true });
  });
});
