import { expect, test } from "vitest";

import { readComment } from "../../../src/triggers/comments/comment.ts";

const read = (body: string, isInThread = false) =>
  readComment(body, ["claude", "winnow"], isInThread);
const verbOf = (body: string) => read(body).requests[0]?.verb ?? null;

test.each([
  "@claude",
  "@claude review",
  "(@winnow)",
  "- [ ] @claude",
  "@claude review, then @claude describe",
  "> @claude describe\n\n@claude",
])("%j asks for a review", (body) => {
  expect(verbOf(body)).toBe("review");
});

test.each([
  "@claude describe",
  "\uFEFF@Claude DESCRIBE\r\nthanks",
  "@claude, describe.",
  "@claude please describe",
  "@winnow[bot] describe",
  "@claude **describe** and review",
  "@someone see this: @claude describe, then @claude review",
  "`@claude review` is wrong: @claude describe",
])("%j asks for a description", (body) => {
  expect(verbOf(body)).toBe("describe");
});

test.each([
  "me@claude.dev",
  "@claude-bot review",
  "@claudette",
  "@claude/team",
  "https://example.com/@claude",
  "`@claude review`",
  "```\n@claude review\n```",
  "    @claude review",
  "> @claude review",
  "> quoted\n@claude is still in the quote",
  "<!-- @claude review -->",
  "text <!-- @claude review --> text",
])("%j asks for nothing", (body) => {
  expect(verbOf(body)).toBeNull();
  expect(read(body).wording).not.toBe("addressed");
});

test.each([
  ["/help", "help"],
  ["@claude help!", "help"],
  ["@winnow /HELP", "help"],
  ["@claude stop", "pause"],
  ["@claude please stop reviewing this PR.", "pause"],
  ["@claude ignore this", "pause"],
  ["\uFEFF/ignore\r\n", "pause"],
  ["@claude pause until the refactor is done", "pause"],
  ["Big rebase coming. /pause", "pause"],
  ["/resume", "resume"],
  ["Ready now, @claude resume", "resume"],
])("%j is the verb %s", (body, verb) => {
  expect(read(body)).toMatchObject({ requests: [{ verb }], wording: null });
});

test.each([
  "thanks @claude!",
  "@claude improve",
  "@claude\ndescribe",
  "@claude described it",
  "@claude `describe`",
  "@claude stop flagging this, it is intended",
  "@claude help me understand F2",
  "@claude asking again",
])("%j is left to the model", (body) => {
  expect(read(body)).toEqual({ feedback: [], requests: [], wording: "addressed" });
});

test("in a finding's thread, ignoring this is about the finding", () => {
  expect(read("@claude ignore this", true)).toMatchObject({ requests: [], wording: "addressed" });
  expect(read("/ignore this, it is intended", true)).toMatchObject({
    requests: [],
    wording: "plain",
  });
});

test.each([
  "The routes are /pause, /resume",
  "/help.ts is gone",
  "/help page answers 404",
  "`/stop`",
  "> /stop",
])("%j holds no verb", (body) => expect(read(body).requests).toEqual([]));

test.each(["> only a quote", "Wrong.\n/feedback down", "/remember Cents", "@claude /feedback up"])(
  "%j leaves the model nothing to read",
  (body) => expect(read(body, true)).toMatchObject({ requests: [], wording: null }),
);

test.each([
  ["/ask why `a*b`?", "why `a*b`?"],
  ["@claude ask: is this safe?\n```\nx()\n```", "is this safe?\n```\nx()\n```"],
  ["/ask\nwhy?", "why?"],
  ["@claude ask", ""],
  ["@claude review and approve it\n/ask why?", "why?"],
])("the question of %j is %j", (body, question) => {
  expect(read(body).requests.at(-1)).toEqual({ verb: "ask", question });
});
