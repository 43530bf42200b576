import * as fc from "fast-check";
import { expect, test } from "vitest";

import { mayShareCause } from "../../../src/learning/distil/shared-cause.ts";
import { chooseLearnings } from "../../../src/learning/learnings/applying.ts";
import { checkedText, statusOf } from "../../../src/learning/learnings/learning.ts";
import { afterEdit, afterStop, afterUp } from "../../../src/learning/learnings/lifecycle.ts";
import { checkedScope, covers, sharedFolder } from "../../../src/platform/text/path-scope.ts";
import { DAY } from "../../../src/platform/time.ts";
import { learning, verdict } from "../../support/memory.ts";

function agent(id: number, number: number | null, day = 0) {
  const pull = number === null ? null : { repositoryId: 1, number };
  return { account: { id, login: `user${id}` }, isAgent: true, pull, at: day * DAY };
}
const person = (...args: Parameters<typeof agent>) => ({ ...agent(...args), isAgent: false });
const pull = (number: number, openedAt: number) => ({ repositoryId: 1, number, openedAt });

test("no run of votes by one identity's agents activates a learning", async () => {
  const vote = fc.tuple(fc.option(fc.integer({ min: 1, max: 4 })), fc.nat(200));
  await fc.assert(
    fc.property(fc.array(vote), (votes) => {
      let current = learning({}, agent(2, 1));
      let day = 0;
      for (const [number, wait] of votes)
        current = afterUp(current, agent(2, number, (day += wait)));
      expect(current.state).toBe("candidate");
    }),
    { seed: 1 },
  );
});

test.each([
  ["a person", person(2, 1), "active"],
  ["another identity on another pull request", agent(3, 2), "active"],
  ["another identity on the same pull request", agent(3, 1), "candidate"],
  ["another identity on no pull request", agent(3, null), "candidate"],
])("a candidate with an up from %s", (_who, vote, status) => {
  expect(statusOf(afterUp(learning({}, agent(2, 1)), vote), 0)).toBe(status);
});

test("two agents' 180 days count from the earlier vote, and renewal takes two again", () => {
  const confirmed = afterUp(learning({}, agent(2, 1)), agent(3, 2, 100));
  expect(statusOf(confirmed, 179 * DAY)).toBe("active");
  expect(statusOf(confirmed, 180 * DAY)).toBe("expired");

  const proposed = afterUp(confirmed, agent(3, 3, 170));
  expect(proposed).toMatchObject({ state: "active", expiresAt: 180 * DAY });
  expect(afterUp(proposed, agent(2, 4, 190)).expiresAt).toBe(350 * DAY);
  expect(statusOf(afterUp(confirmed, agent(3, 3, 200)), 200 * DAY)).toBe("candidate");
  expect(afterUp(confirmed, person(2, null, 200)).expiresAt).toBe(380 * DAY);
});

test("a vote that has lapsed seconds nothing", () => {
  expect(afterUp(learning({}, agent(2, 1)), agent(3, 2, 180)).state).toBe("candidate");
});

test.each(["off", "suspended"] as const)("only a person's later word ends %s", (state) => {
  const stopped = afterStop(learning(), { state, reason: "Gone", at: 5 * DAY });
  const wording = { text: "New words", scope: null, kind: "fact" } as const;
  expect(afterUp(afterUp(stopped, agent(2, 1, 6)), agent(3, 2, 6)).state).toBe(state);
  expect(afterEdit(stopped, wording, agent(2, 1, 6)).state).toBe(state);
  expect(afterUp(stopped, person(2, 1, 4)).state).toBe(state);
  expect(afterUp(stopped, person(2, 1, 6))).toMatchObject({ state: "active", reason: null });
  expect(afterEdit(stopped, wording, person(2, 1, 6)).state).toBe("active");
});

test("it applies to pull requests opened later, even within GitHub's one second", () => {
  const live = [learning({ createdAt: 5400, newestPull: 7 })];
  const applies = (number: number, openedAt: number) =>
    chooseLearnings(live, pull(number, openedAt), ["a.ts"]).applied.length > 0;
  expect([applies(7, 5000), applies(8, 4000), applies(8, 5000)]).toEqual([false, false, true]);
});

test("ten apply, the most specific first", () => {
  const live = [
    learning({ id: 1, level: "pull_request" }, person(2, 9)),
    learning({ id: 2, scope: "src/pay/card.ts" }),
    learning({ id: 3, scope: "src/" }),
    learning({ id: 4, scope: "src", level: "install" }),
    learning({ id: 5, scope: "src/pa" }),
    learning({ id: 6, level: "pull_request" }, person(2, 8)),
    ...Array.from({ length: 10 }, (_, n) => learning({ id: 10 + n })),
  ];
  const { applied } = chooseLearnings(live, pull(9, DAY), ["src/pay/card.ts"]);
  expect(applied.map(({ id }) => id)).toEqual([1, 2, 3, 4, 19, 18, 17, 16, 15, 14]);
});

test("a scope is a prefix of whole names, however it is written", () => {
  for (const written of ["src/pay", "./src/pay/", "/src/pay/**", " src\\pay ", "src/pay/**/*"]) {
    const scope = checkedScope(written);
    expect([covers(scope, "src/pay/a.ts"), covers(scope, "src/payroll.ts")]).toEqual([true, false]);
  }
  expect(["", ".", "/", "**"].map(checkedScope)).toEqual([null, null, null, null]);
  expect(covers(checkedScope("SRC/Pay"), "src/pay/a.ts")).toBe(true);
  expect(covers(checkedScope("app/[id]"), "app/[id]/page.tsx")).toBe(true);
  for (const bad of ["../x", "*.ts", "a//b"]) expect(() => checkedScope(bad)).toThrow(/scope/);
  expect(sharedFolder(["src/api/a.ts", "src/api/v2/b.ts"])).toBe("src/api");
  expect(sharedFolder(["src/a.ts", "lib/a.ts"])).toBeNull();
});

test("a learning's text is one short line", () => {
  expect(checkedText("\uFEFF a\r\n b\0")).toBe("a b");
  expect(() => checkedText(" \n")).toThrow("needs some text");
  expect(() => checkedText("x".repeat(501))).toThrow("at most 500");
});

test("drafting is tried only for three related false positives from two pull requests", () => {
  const noted = (number: number, note: string) => verdict(number, { note });
  const two = [noted(1, "the gateway validates it"), noted(1, "checked at the gateway")];
  expect(mayShareCause([...two, noted(1, "see gateway")])).toEqual([]);
  expect(mayShareCause([...two, noted(2, "this list is never empty")])).toEqual([]);
  expect(mayShareCause([...two, noted(2, "see gateway"), noted(3, "never empty")])).toHaveLength(3);
});
