import { expect, it } from "vitest";

import { chooseEffort, reviewableFiles, withinLineLimit } from "../../../src/engine/effort.ts";
import { changedFile, numberedLines } from "./harness.ts";

function files(count: number, lines: number) {
  return Array.from({ length: count }, (_, index) =>
    changedFile(`f${index}.ts`, undefined, numberedLines(index === 0 ? lines - count + 1 : 1)),
  );
}

it.each([
  [3, 40, "quick"],
  [4, 4, "standard"],
  [1, 41, "standard"],
  [15, 500, "standard"],
  [16, 16, "deep"],
  [1, 501, "deep"],
])("%i files and %i lines get a %s review", (count, lines, effort) => {
  expect(chooseEffort(files(count, lines), [])).toBe(effort);
});

it("rules out a quick review on a profiled path", () => {
  expect(chooseEffort(files(1, 1), ["f0.ts"])).toBe("standard");
});

it("counts neither skipped files nor a bare change of mode", () => {
  const treatments = [
    { path: "f0.ts", skipped: "policy" as const },
    { path: "f1.ts" },
    { path: "f2.ts", hunks: [] },
  ];
  expect(reviewableFiles(files(3, 3), treatments).map((file) => file.path)).toEqual(["f1.ts"]);
});

it("leaves a file that only claims to be generated unread, sooner than pass the line limit", () => {
  const treatments = [
    { path: "f0.ts", isClaimed: true },
    { path: "f1.ts", isClaimed: true },
    { path: "f2.ts" },
  ];
  expect(withinLineLimit(files(3, 100), treatments, 50)).toEqual([
    { path: "f0.ts", isClaimed: true, unread: "too_large" },
    ...treatments.slice(1),
  ]);
});
