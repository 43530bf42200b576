import * as fc from "fast-check";
import { expect, test } from "vitest";

import { readComment } from "../../../src/triggers/comments/comment.ts";

const commandsIn = (body: string) => readComment(body, ["claude"], false).feedback;

const rated = (
  number: number | null,
  rating: string,
  reason: unknown = null,
  note: unknown = null,
) => ({
  kind: "rate_finding",
  number,
  rating,
  reason,
  note,
  isAmbiguous: reason === "unclear" && note !== null,
});

test.each([
  ["/feedback F3 up", rated(3, "up")],
  ["\uFEFF/FEEDBACK f12 Down Duplicate\r\n", rated(12, "down", "duplicate")],
  [
    "/feedback down wontfix no old clients",
    rated(null, "down", "not-worth-fixing", "no old clients"),
  ],
  ["/feedback F1: down, won’t fix - see `a*b`", rated(1, "down", "not-worth-fixing", "see `a*b`")],
  [
    "/feedback F1 down false positive: **checked**",
    rated(1, "down", "false-positive", "**checked**"),
  ],
  ["/feedback F1 down not worth fixing.", rated(1, "down", "not-worth-fixing")],
  ["/feedback F1 down the caller checks it", rated(1, "down", null, "the caller checks it")],
  ["/feedback F1 down otherwise fine", rated(1, "down", null, "otherwise fine")],
  ["- /feedback F2 up fixed <!-- aside -->", rated(2, "up", "fixed")],
  ["Thanks.  \n  /feedback F2 up\n---", rated(2, "up")],
  [
    "Not a problem. /feedback down false-positive",
    rated(null, "down", "false-positive", "Not a problem."),
  ],
  ["nope, /feedback F2 down wontfix legacy", rated(2, "down", "not-worth-fixing", "legacy")],
  ["仕様です。/feedback down", rated(null, "down", null, "仕様です。")],
  ["@Claude /feedback F2 up", rated(2, "up")],
  ["Good to know! /remember Prices are cents", { text: "Prices are cents" }],
  ["/feedback down duplicate closes are harmless", { reason: "duplicate", isAmbiguous: true }],
  ["/feedback l3 down out of date", { kind: "rate_learning", number: 3, reason: "out of date" }],
  [
    "/remember Skip **/*.ts, `__init__` and List<T>",
    { text: "Skip **/*.ts, `__init__` and List<T>", scope: null },
  ],
  [
    "/remember Money is in cents --scope src/**/pay_*",
    { text: "Money is in cents", scope: "src/**/pay_*" },
  ],
  [
    '/Remember --scope="my docs/" Use `<!-- x -->`',
    { text: "Use `<!-- x -->`", scope: "my docs/" },
  ],
  ["/remember Pass `npm --scope x` —scope `cli/`", { text: "Pass `npm --scope x`", scope: "cli/" }],
])("%j is read", (body, command) => {
  expect(commandsIn(body)).toMatchObject([command]);
});

test.each([
  "/feedback",
  "/feedback F3",
  "Try /feedback F1 up",
  "You can dismiss it, e.g. /feedback down",
  "@writer2 /feedback down wontfix",
  "/feedback F3 sideways",
  "/feedback F3 downright wrong",
  "/feedback 3 down",
  "/feedback F3 up false-positive",
  `/feedback F3 down ${"x".repeat(2001)}`,
  "/remember\nthe next line",
  "/remember --scope src/",
  "/remember this --scope",
  "/remember this --scope a --scope b",
])("%.40j is unreadable", (body) => {
  expect(commandsIn(body)).toMatchObject([{ kind: "unreadable" }]);
});

test.each([
  "The routes are /login, /feedback and /remember",
  "Run it. `x. /feedback F1 up`",
  "/feedback.ts is the file",
  "/remember/me",
  "`/feedback F1 up`",
  "`code\n/feedback F1 up`",
  "```\n/feedback F1 up\n```",
  "    /feedback F1 up",
  "> /feedback F1 up",
  "> quoted\n/feedback F1 up",
  "<!--\n/feedback F1 up\n-->",
  "text <!--\n/feedback F1 up\n-->",
])("%j is no command", (body) => {
  expect(commandsIn(body)).toEqual([]);
});

const words = fc
  .array(
    fc.constantFrom(
      "cents",
      "`a*b`",
      "**/*.ts",
      "_id_",
      "List<T>",
      "[a](b)",
      "&amp;",
      "金額",
      "\\n",
    ),
    {
      minLength: 1,
    },
  )
  .map((each) => each.join(" "));

test("commands come back in order with their text as typed, and never from a quote or code", async () => {
  const line = fc.tuple(fc.integer({ min: 1, max: 999 }), words, fc.boolean());
  await fc.assert(
    fc.property(fc.array(line), fc.constantFrom("\n", "\r\n", "\n\n"), (lines, end) => {
      const typed = lines.map(([number, text, isRating]) =>
        isRating ? `/feedback F${number} down unclear ${text}` : `/remember ${text}`,
      );
      expect(commandsIn(typed.join(end))).toEqual(
        lines.map(([number, text, isRating]) =>
          isRating
            ? rated(number, "down", "unclear", text)
            : { kind: "remember", text, scope: null },
        ),
      );
      expect(commandsIn(typed.map((each) => `> ${each}`).join(end))).toEqual([]);
      expect(commandsIn(["~~~", ...typed, "~~~"].join(end))).toEqual([]);
    }),
    { seed: 5 },
  );
});

test.each([">", "- ", "[", "*a ", "a <!--", "a <?"])(
  "a comment full of %j is still read",
  (unit) => {
    const body = `${unit.repeat(60_000 / unit.length)}\n\n/feedback F1 up`;
    expect(commandsIn(body)).toEqual([rated(1, "up")]);
  },
);
