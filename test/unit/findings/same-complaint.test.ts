import { expect, test } from "vitest";

import { makeOneComplaint } from "../../../src/findings/same-complaint.ts";

const LOOKUP = "const email = db.users.find(userId).email;";

test.each([
  ["missing null check on user", "user may be undefined", "return user.name;"],
  ["SQL injection", "The id is interpolated into the SQL", "db.run(`SELECT ${id}`)"],
  ["Unused import", "This import is never used", "import os"],
  ["Off-by-one in the loop", "The loop reads past the end of items", "i <= items.length"],
  ["Missing await on save", "The promise from save is dropped", "save(order);"],
  ["The file handle leaks", "The file is never closed", "const file = open(path);"],
  ["可能发生内存泄漏", "这里有内存泄漏的风险", "malloc(size)"],
  ["Fix this", "Fix this", "x = 1"],
  [
    "Discount is applied after tax. The total charges tax on the undiscounted price.",
    "Customers are charged tax on the undiscounted amount, so the total is too high.",
    "return price * (1 + tax) - discount;",
  ],
])("%s = %s", (a, b, code) => {
  expect([makeOneComplaint(a, b), makeOneComplaint(b, a), makeOneComplaint(a, b, code)]).toEqual([
    true,
    true,
    true,
  ]);
});

test.each([
  ["missing null check on user", "query is not scoped to the tenant"],
  ["missing null check on user", "missing tenant check on user"],
  ["user.email may be null", "user.email is logged in plaintext"],
  ["Missing check for an empty list", "Missing check for a negative index"],
  ["This could cause an error; consider a fix", "Potential issue: this might cause wrong rounding"],
  ["", ""],
])("%s ≠ %s", (a, b) => {
  expect(makeOneComplaint(a, b)).toBe(false);
});

test("two complaints that share only the line's words stay two", () => {
  const a = "db.users.find(userId).email may be undefined";
  const b = "db.users.find(userId).email should be lowercased";
  expect(makeOneComplaint(a, b, LOOKUP)).toBe(false);
  expect(makeOneComplaint(a, "Missing null check before reading email", LOOKUP)).toBe(true);
});
