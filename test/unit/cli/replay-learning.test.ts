import { afterAll, afterEach, beforeAll, expect, test } from "vitest";

import { type StandInModel, startModel } from "../../../sandbox/model/server.ts";
import { winnow } from "../../support/command-line.ts";

const COMMENT = { title: "Add a doc comment to this helper", severity: "nit" };
const NOTE = "Private helpers carry no comments here.";

let model: StandInModel;
beforeAll(async () => void (model = await startModel({})));
afterEach(() => model.reset());
afterAll(() => model.close());

/** Every pull request has a rejected nit, a kept finding, and the nit again as a security flaw. */
const HISTORY = Array.from({ length: 30 }, (_, index) =>
  [
    { ...COMMENT, outcome: "dropped", note: NOTE },
    { title: "The total is rounded twice", severity: "nit", outcome: "kept" },
    { ...COMMENT, category: "security", outcome: "kept" },
  ].map((row) => JSON.stringify({ repo: "a/b", pr: index + 1, body: row.title, ...row })),
)
  .flat()
  .join("\n");

function replay(...flags: string[]) {
  const env = { ANTHROPIC_API_KEY: model.apiKey, ANTHROPIC_BASE_URL: model.url };
  return winnow(["replay", "-", ...flags], { env, input: HISTORY });
}

test("a recurring reason hides later findings, and the matcher is shown no outcome", async () => {
  const { stdout, status } = await replay("--learn", "--budget", "5", "--json");

  expect(JSON.parse(stdout)).toMatchObject({
    dropped: { total: 30, hidden: 23 },
    kept: { total: 60, hidden: 0 },
    audits: 2,
    filter: { dropped: { total: 30 } },
    learnings: [{ status: "active", text: expect.stringContaining(NOTE), sources: 4 }],
  });
  expect(status).toBe(0);
  const judged = model.log
    .map(({ request }) => JSON.stringify(request))
    .flatMap((request) => request.split("data:findings").slice(1));
  expect(judged.length).toBeGreaterThan(0);
  for (const findings of judged) expect(findings).not.toMatch(/dropped|kept|Private helpers/);
});

test("a budget that runs out ends the replay, and says so", async () => {
  const { stdout, stderr, status } = await replay("--learn", "--budget", "0.01");
  expect(stdout).toContain("Scored 15 of 90 findings");
  expect(stderr).toMatch(/ended early.*--budget/);
  expect({ status, calls: model.log.length }).toEqual({ status: 3, calls: 0 });
});

test("--learn needs a budget, and a budget needs --learn", async () => {
  const [first, second] = await Promise.all([replay("--learn"), replay("--budget", "1")]);
  expect(first).toMatchObject({ status: 1, stderr: expect.stringContaining("--budget 5") });
  expect(second).toMatchObject({ status: 1, stderr: expect.stringContaining("only with --learn") });
});
