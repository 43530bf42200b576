import { describe, expect, it } from "vitest";

import type { RawAnswer } from "../../../sandbox/model/server.ts";
import { codeTools } from "../../../src/engine/tools/code.ts";
import { codeOf, numberedLines, pullRequest, saying, useStandIn } from "./harness.ts";

const standIn = useStandIn();

function change() {
  return pullRequest(standIn.model, {}, { "a.ts": "eval(input);\n" });
}

function using(name: string, input: object = {}) {
  return { content: [{ type: "tool_use" as const, name, input }] };
}

const REPLY_FAULTS: Record<string, RawAnswer> = {
  "a refusal": { stopReason: "refusal", refusalCategory: "cyber" },
  "an answer cut off": { ...saying('{"comments":[{"path":"a.ts"'), stopReason: "max_tokens" },
  "a cut-off answer that parses": { ...saying({ comments: [] }), stopReason: "max_tokens" },
  "thinking with no answer": { stopReason: "max_tokens" },
  "a full context window": { stopReason: "model_context_window_exceeded" },
  "a broken schema": { ...saying({ comments: [] }), stopReason: "schema_enforcement_failed" },
  "a promise to look": saying("I will take a look."),
  "an empty turn": { stopReason: "end_turn" },
  "a blank text": saying(" "),
  "an object without comments": saying({ assessment: "Fine." }),
  "a comment without text": saying({ comments: [{ path: "a.ts" }] }),
};

describe.each(Object.entries(REPLY_FAULTS))("%s", (_, setback) => {
  it("is retried once", async () => {
    standIn.server.enqueue(setback);
    expect(await change().review()).toMatchObject({ findings: [{ line: 1 }], shortfall: null });
  });

  it("fails the run the second time, and never reads as clean", async () => {
    standIn.server.enqueue(setback, setback);
    expect(await change().run()).toMatchObject({ kind: "failed", refused: false });
    expect(standIn.sent()).toHaveLength(2);
  });
});

it("retries a refusal afresh on the fallback model", async () => {
  standIn.server.enqueue(using("list_files"), { stopReason: "refusal" });
  await change().review();
  const [first, , retry] = standIn.server.log.map((call) => call.request);
  expect(retry).toEqual({ ...first, model: "claude-opus-5-5" });
});

it.each([
  ["standard", "claude-sonnet-5-6", ["medium", "low"]],
  ["deep", "claude-sonnet-5-6", ["high", "medium"]],
  ["standard", "claude-haiku-4-5", [undefined, undefined]],
] as const)("thinks less after a cut-off %s answer from %s", async (effort, reviewer, sent) => {
  standIn.server.enqueue({ stopReason: "max_tokens" });
  const pr = change();
  Object.assign(pr.input, { effort, models: { ...pr.input.models, reviewer } });
  await pr.review();
  const [first, retry] = standIn.server.log.map(({ request }) => request.output_config?.effort);
  expect([first, retry]).toEqual(sent);
});

it("leaves a blank text out of a turn that it repeats", async () => {
  standIn.server.enqueue({ content: [...saying("").content, ...using("list_files").content] });
  await change().review();
  expect(standIn.server.log[1]!.request.messages[1]!.content).toMatchObject([
    { type: "thinking" },
    { type: "tool_use" },
  ]);
});

it("runs no tool call of a reply that broke its schema", async () => {
  standIn.server.script({ findings: [] });
  const reply = using("read_file", { path: "a.ts" });
  standIn.server.enqueue({ ...reply, stopReason: "schema_enforcement_failed" });
  const pr = change();
  await pr.review();
  expect(pr.code.reads).toEqual([]);
});

it("continues a paused turn, but not for ever", async () => {
  const pause: RawAnswer = { ...saying("One moment."), stopReason: "pause_turn" };
  standIn.server.enqueue(pause, pause);
  expect((await change().review()).findings).toHaveLength(1);
  standIn.server.enqueue(...Array(20).fill(pause));
  expect((await change().run()).kind).toBe("failed");
});

it("asks for the answer when the tool allowance is used up, changing nothing earlier", async () => {
  standIn.server.script({ toolTurns: 99 });
  const pr = change();
  pr.input.effort = "quick";
  expect((await pr.review()).findings).toHaveLength(1);
  const requests = standIn.sent("reviewer").map((sent) => JSON.parse(sent));
  expect(requests).toHaveLength(11);
  for (const request of requests) {
    const last = requests.at(-1);
    expect(request).toEqual({ ...last, messages: last.messages.slice(0, request.messages.length) });
  }
});

it("stops a model that goes on calling tools", async () => {
  standIn.server.enqueue(...Array(40).fill(using("read_file", { path: "a.ts" })));
  const pr = change();
  pr.input.effort = "quick";
  expect((await pr.run()).kind).toBe("failed");
  expect([pr.code.reads.length, standIn.sent().length]).toEqual([10, 14]);
});

it("answers an unknown tool or a bad input with an error, and goes on", async () => {
  standIn.server.enqueue(using("write_file"), using("read_file", { path: 3 }));
  expect((await change().review()).shortfall).toBeNull();
  expect(standIn.sent()[2]).toMatch(/There is no such tool.*Invalid input\. path/);
});

it("loads library skills on demand, within their budget", async () => {
  const load = using("load_skill", { name: "sql" });
  standIn.server.enqueue({ content: [...load.content, ...load.content] }, load);
  const pr = change();
  Object.assign(pr.input.guidance, { library: "sql: about SQL", libraryOnDemand: true });
  Object.assign(pr.ports, { readLibrary: async () => "§".repeat(70), libraryBudgetChars: 100 });
  await pr.review();
  const sent = standIn.sent("reviewer").at(-1)!;
  expect(sent.match(/§/g)).toHaveLength(87);
  expect(sent).toMatch(/\[truncated\].*budget for library skills is used up/);
});

describe("the journal", () => {
  it.each([1, 2, 3, 4])(
    "resumes a run interrupted at call %i with the same bytes",
    async (stopAt) => {
      standIn.server.script({ toolTurns: 2 });
      const expected = await change().review();
      const firstRequest = standIn.sent()[0];
      standIn.server.log.length = 0;

      const pr = change();
      let calls = 0;
      pr.ports.model = {
        call: (request) =>
          ++calls === stopAt
            ? Promise.reject(new Error("interrupted"))
            : standIn.model.call(request),
      };
      await expect(pr.run()).rejects.toThrow("interrupted");
      pr.input.guidance.skill = "Changed by a deploy.";

      expect(await pr.review()).toEqual(expected);
      expect(await pr.review()).toEqual(expected);
      expect(standIn.sent()).toHaveLength(4);
      expect(standIn.sent()[0]).toBe(firstRequest);
      expect(pr.code.reads).toHaveLength(2);
    },
  );
});

describe("tool results", () => {
  const tree = Object.fromEntries(
    Array.from({ length: 3000 }, (_, i) => [`src/p${i % 3}/f${i}.ts`, "needle();\n"]),
  );
  const code = codeOf({
    ...tree,
    "long.ts": numberedLines(900),
    "wide.ts": `${"x".repeat(9000)}\n`.repeat(50),
  });
  const [read, search, list] = codeTools(code);

  it("are bounded, and say what they left out", async () => {
    expect((await read!.run({ path: "./long.ts", start_line: 101 }, [])).text).toMatch(
      /^Lines 101-500 of 900/,
    );
    expect((await read!.run({ path: "wide.ts" }, [])).text).toMatch(/^Lines 1-7 of 50/);
    const found = await search!.run({ text: "NEEDLE" }, []);
    expect(found.text.length).toBeLessThan(16_200);
    expect(found.text).toContain("There are more matches");
    expect((await list!.run({ path_prefix: "src" }, [])).text).toContain("src/p2/ (1,000 files)");
  });

  it("do not pass an unfinished search off as proof of absence", async () => {
    const [, stopped] = codeTools({
      ...code,
      search: async () => ({ matches: [], stoppedAt: "byte_budget" }),
    });
    expect((await stopped!.run({ text: "x" }, [])).text).toContain(
      "does not show that anything is absent",
    );
  });
});
