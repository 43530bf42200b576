import { expect, test } from "vitest";
import { z } from "zod";

import { readQuery } from "../../../src/api/query.ts";
import { localPath } from "../../../src/install/access/sign-in-attempt.ts";

test.each([
  ["/findings?repo=a/b#F3", "/findings?repo=a/b#F3"],
  ["/caf\u00e9", "/caf%C3%A9"],
  [undefined, "/"],
  ["https://elsewhere.invalid/", "/"],
  ["//elsewhere.invalid", "/"],
  ["/\\elsewhere.invalid", "/"],
  ["/\t/elsewhere.invalid", "/"],
  ["/.//elsewhere.invalid", "/"],
  ["/auth/login", "/"],
  [`/${"x".repeat(3000)}`, "/"],
])("a sign-in returns only to a page of the app (%#)", (next, path) => {
  expect(localPath(next)).toBe(path);
});

test("a query is read in the types that its schema expects", () => {
  const input = z.object({
    number: z.int().optional(),
    title: z.string(),
    mine: z.boolean().default(false),
    days: z.union([z.literal(7), z.literal(30)]),
    ids: z.array(z.int()),
    status: z.string().optional(),
  });
  const query = new URLSearchParams("number=12&title=007&mine=true&days=30&ids=1&ids=2&status=");
  expect(readQuery(query, input)).toEqual({
    number: 12,
    title: "007",
    mine: true,
    days: 30,
    ids: [1, 2],
  });
});
