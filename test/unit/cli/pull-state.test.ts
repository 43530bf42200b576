import { createHash } from "node:crypto";

import { expect, test } from "vitest";

import { decodeState, encodeState, type PullState } from "../../../src/cli/pull/state.ts";
import { MAX_STATE_LENGTH } from "../../../src/findings/publish/body-limit.ts";
import { markedReview, readReview } from "../../../src/findings/publish/markers.ts";

const noise = (seed: unknown) => createHash("sha1").update(String(seed)).digest("hex");
const times = <Item>(length: number, make: (index: number) => Item) =>
  Array.from({ length }, (_, index) => make(index));

function stateOf({ files = 1, findings = 1 }): PullState {
  return {
    version: 1,
    round: 2,
    headSha: noise("head"),
    baseRef: "main",
    focus: null,
    blockOn: [],
    isComplete: true,
    digests: Object.fromEntries(times(files, (n) => [`src/${n}.ts`, [noise(n).slice(0, 20)]])),
    unreadable: [],
    skipped: [],
    lastNumber: findings,
    findings: times(findings, (n) => ({
      number: n + 1,
      status: "open",
      path: `src/${n}.ts`,
      line: 1,
      endLine: null,
      quote: "a();",
      blobSha: noise(`blob ${n}`),
      headSha: noise("head"),
      severity: n === findings - 1 ? "critical" : "low",
      category: "correctness",
      title: noise(`title ${n}`),
      body: noise(`body ${n}`),
      confidence: 0.9,
    })),
  };
}

test("a state comes back from a review, also after GitHub's editor has changed its line ends", () => {
  const state = stateOf({ files: 200, findings: 40 });
  const body = markedReview("## Review\n\nText", "abc", encodeState(state));
  for (const saved of [body, `${body.replaceAll("\n", "\r\n")}\r\n`]) {
    const read = readReview(saved)!;
    expect([read.text, read.runId, decodeState(read.state!)]).toEqual([
      "## Review\n\nText",
      "abc",
      state,
    ]);
  }
  expect(readReview(`${body}\n\nQuoted above.`)).toBeNull();
  expect(decodeState(encodeState(state).slice(0, 99))).toBeNull();
});

test("a state too large gives up what was read before any finding, and then its claim to be complete", () => {
  const [wide, crowded] = [{ files: 3000, findings: 50 }, { findings: 500 }].map((size) => {
    const encoded = encodeState(stateOf(size));
    expect(encoded.length).toBeLessThanOrEqual(MAX_STATE_LENGTH);
    return decodeState(encoded)!;
  });
  expect(wide).toMatchObject({ digests: null, isComplete: true, findings: { length: 50 } });
  expect(crowded).toMatchObject({ digests: null, isComplete: false, lastNumber: 500 });
  expect(crowded!.findings[0]).toMatchObject({ severity: "critical" });
});
