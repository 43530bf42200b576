import { randomBytes } from "node:crypto";
import { gzipSync } from "node:zlib";

import { packTar } from "modern-tar";
import { describe, expect, test } from "vitest";

import { MAX_MATCHES } from "../../../src/platform/code/matches.ts";
import { MAX_FILE_BYTES } from "../../../src/platform/code/source.ts";
import { tarballSearch } from "../../../src/platform/code/tarball-search.ts";

async function tarballOf(files: Record<string, string | Uint8Array>) {
  const entries = Object.entries(files).map(([path, content]) => {
    const body = Buffer.from(content);
    return { header: { name: `acme-shop-abc1234/${path}`, size: body.length }, body };
  });
  return gzipSync(await packTar(entries), { level: 1 });
}

/** Serves `tarball` in small pieces, and counts what was asked of it. */
function serve(tarball: Uint8Array, limits?: Parameters<typeof tarballSearch>[1]) {
  const seen = { downloads: 0, bytes: 0, cancelled: false };
  const { search } = tarballSearch(async () => {
    seen.downloads += 1;
    let offset = 0;
    return new ReadableStream({
      type: "bytes",
      pull(controller) {
        if (offset >= tarball.length) {
          controller.close();
          controller.byobRequest?.respond(0);
          return;
        }
        const piece = Uint8Array.from(tarball.subarray(offset, (offset += 8_192)));
        seen.bytes += piece.length;
        controller.enqueue(piece);
      },
      cancel: () => void (seen.cancelled = true),
    });
  }, limits);
  return { search, seen };
}

describe("matching", () => {
  test("gives each matching line once, in any letter case, whatever the line ends", async () => {
    const { search } = serve(
      await tarballOf({
        "a.ts": "one\nTotal(total)\n\nsubtotal",
        "src/é.ts": "\uFEFFtotal\r\nnone\r\n",
      }),
    );
    expect(await search({ text: "TOTAL" })).toEqual({
      matches: [
        { path: "a.ts", line: 2, text: "Total(total)" },
        { path: "a.ts", line: 4, text: "subtotal" },
        { path: "src/é.ts", line: 1, text: "total" },
      ],
      stoppedAt: null,
    });
  });

  test.each([
    ["(a+)+$", 1],
    ["a.", 0],
    ["ÉCOLE", 1],
    ["ПРИВЕТ", 1],
    ["", 0],
  ])("takes %j as literal text", async (text, count) => {
    const { search } = serve(await tarballOf({ "a.ts": "aaaa\n/(a+)+$/\nécole\nпривет\n" }));
    expect((await search({ text })).matches).toHaveLength(count);
  });

  test("keeps to the path prefix", async () => {
    const { search } = serve(await tarballOf({ "src/a.ts": "hit", "test/a.ts": "hit" }));
    const { matches } = await search({ text: "hit", pathPrefix: "test/" });
    expect(matches.map(({ path }) => path)).toEqual(["test/a.ts"]);
  });

  test("skips binary and huge files", async () => {
    const files = { "a.png": "hit\0", "big.json": "hit".padEnd(MAX_FILE_BYTES + 1), "b.ts": "hit" };
    const { matches } = await serve(await tarballOf(files)).search({ text: "hit" });
    expect(matches.map(({ path }) => path)).toEqual(["b.ts"]);
  });

  test("shows the part of a long line that matched", async () => {
    const { search } = serve(
      await tarballOf({ "a.js": `${"x".repeat(9e4)}hit${"y".repeat(9e4)}` }),
    );
    const [match] = (await search({ text: "hit" })).matches;
    expect(match!.text).toMatch(/^…x+hity+…$/);
    expect(match!.text.length).toBeLessThanOrEqual(240);
  });

  test.each([
    [MAX_MATCHES, null],
    [MAX_MATCHES + 1, "match_limit"],
  ])("with %i matches, stops at %s", async (count, stoppedAt) => {
    const result = await serve(await tarballOf({ a: "hit\n".repeat(count) })).search({
      text: "hit",
    });
    expect(result.matches).toHaveLength(MAX_MATCHES);
    expect(result.stoppedAt).toBe(stoppedAt);
  });
});

describe("downloading", () => {
  test("waits for the first search, and serves later and parallel ones from the cache", async () => {
    const { search, seen } = serve(await tarballOf({ a: "hit\n".repeat(99), b: "other" }));
    expect(seen.downloads).toBe(0);
    const [, other] = await Promise.all([search({ text: "hit" }), search({ text: "other" })]);
    expect(other.matches).toEqual([{ path: "b", line: 1, text: "other" }]);
    expect(seen.downloads).toBe(1);
  });

  test("downloads again, and misses nothing, when the text outgrows the cache", async () => {
    const files = { a: "first".padEnd(600), b: "second".padEnd(600), c: "third" };
    const { search, seen } = serve(await tarballOf(files), { byteBudget: 1e6, cacheBytes: 1_000 });
    for (const text of ["second", "first", "third"]) {
      expect((await search({ text })).matches).toHaveLength(1);
    }
    expect(seen.downloads).toBe(3);
  });

  test("ends the download at the byte budget, and says so on every search", async () => {
    const tarball = await tarballOf({ a: "hit", blob: randomBytes(6e6), z: "hit" });
    const { search, seen } = serve(tarball, { byteBudget: 10_000, cacheBytes: 10_000 });
    const expected = { matches: [{ path: "a", line: 1, text: "hit" }], stoppedAt: "byte_budget" };
    expect(await search({ text: "hit" })).toEqual(expected);
    expect(await search({ text: "hit" })).toEqual(expected);
    await expect.poll(() => seen.cancelled).toBe(true);
    expect(seen.bytes).toBeLessThan(tarball.length / 2);
  });

  test("an archive that breaks off is a fault, never an empty result", async () => {
    const tarball = await tarballOf({ blob: randomBytes(100_000), z: "hit" });
    const { search, seen } = serve(tarball.subarray(0, 50_000));
    await expect(search({ text: "hit" })).rejects.toMatchObject({ retryable: true });
    await expect(search({ text: "hit" })).rejects.toThrow("archive could not be read");
    expect(seen.downloads).toBe(2);
  });
});
