import { describe, expect, test } from "vitest";

import { batchesOf, readHistoryFile } from "../../../dashboard/pages/learning/history-file.ts";
import { readPullReference } from "../../../dashboard/pages/reviews/pull-reference.ts";

describe("a pull request's reference", () => {
  test.each([
    [" 12 ", { number: 12 }],
    ["#12", { number: 12 }],
    ["acme/shop.js#12", { repo: "acme/shop.js", number: 12 }],
    ["https://github.com/acme/shop/pull/12/files#diff-1", { repo: "acme/shop", number: 12 }],
    ["https://github.com/acme/shop/issues/12", null],
    ["https://github.com/12", null],
    ["12/shop", null],
    ["0", null],
    ["", null],
  ])("%j", (text, expected) => {
    expect(readPullReference(text)).toEqual(expected);
  });
});

describe("a history file", () => {
  const line = (body: string) =>
    JSON.stringify({ repo: "acme/shop", pr: 1, body, outcome: "Kept" });
  const read = (content: string | Buffer) => readHistoryFile(new Blob([content]));
  const clean = `${line("größer")}\n${line("b")}\n`;

  test.each([
    ["CRLF, a BOM and blank lines", `\uFEFF${clean.replaceAll("\n", "\r\n \r\n")}`],
    ["UTF-16", Buffer.from(`\uFEFF${clean}`, "utf16le")],
  ])("with %s reads like a clean one", async (_, content) => {
    expect(await read(content)).toEqual(await read(clean));
  });

  test.each([
    [`${clean}\n{"repo":"a/b","pr":1,"body":""}`, /^Line 4: outcome/],
    [`${clean}[`, /^Line 3 is not JSON/],
    [line("x".repeat(1_500_000)), /^Line 1 is larger/],
    [Buffer.from(clean, "latin1"), /not UTF-8/],
    ["\n", /no rows/],
  ])("is refused with the cause (%#)", async (content, cause) => {
    await expect(read(content)).rejects.toThrow(cause);
  });

  test("is sent in batches bounded by rows and by bytes", async () => {
    const sizes = async (count: number, body: string) =>
      [...batchesOf(await read(`${line(body)}\n`.repeat(count)))].map(({ length }) => length);
    expect(await sizes(401, "a")).toEqual([200, 200, 1]);
    expect(await sizes(3, "語".repeat(200_000))).toEqual([2, 1]);
  });
});
