import { expect, test } from "vitest";

import { askedVerb } from "../../../src/triggers/comments/mention.ts";

const verbOf = (body: string) => askedVerb(body, ["claude", "winnow"]);

test.each([
  "@claude",
  "@claude review",
  "@claude improve",
  "Thanks, @CLAUDE.",
  "(@winnow)",
  "**@claude** look again",
  "- [ ] @claude",
  "@claude\ndescribe",
  "@claude please describe",
  "@claude described it",
  "@claude `describe`",
  "@claude review, then @claude describe",
  "> @claude describe\n\n@claude",
])("%j asks for a review", (body) => {
  expect(verbOf(body)).toBe("review");
});

test.each([
  "@claude describe",
  "\uFEFF@Claude DESCRIBE\r\nthanks",
  "@claude, describe.",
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
});
