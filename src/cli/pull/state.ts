import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";

import { z } from "zod";

import { FindingContent } from "../../contract/finding-content.ts";
import { Coverage } from "../../contract/run-output.ts";
import { Severity } from "../../contract/vocabulary.ts";
import { MAX_STATE_LENGTH } from "../../findings/publish/body-limit.ts";
import { worstFirst } from "../../findings/publish/posts.ts";
import { shorten } from "../../platform/text/lines.ts";

// With no install, all that a later round needs travels in the latest review, out of sight.

export const KeptFinding = FindingContent.pick({
  path: true,
  line: true,
  endLine: true,
  severity: true,
  category: true,
  title: true,
  body: true,
  confidence: true,
}).extend({
  number: z.int().positive(),
  status: z.enum(["open", "fixed", "dismissed"]),
  /** Null if it is to be read again from `blobSha`, being long or holding a credential. */
  quote: z.string().nullable(),
  blobSha: z
    .string()
    .regex(/^[\da-f]+$/)
    .nullable(),
  headSha: z.string(),
});
export type KeptFinding = z.infer<typeof KeptFinding>;

const PullState = z.object({
  version: z.literal(1),
  round: z.int().positive(),
  headSha: z.string().regex(/^[\da-f]+$/),
  baseRef: z.string(),
  /** The digest of the `--focus` that the change was last read with. */
  focus: z.string().nullable(),
  /** The severities that failed the last run. */
  blockOn: z.array(Severity),
  isComplete: z.boolean(),
  /** Null if they did not fit. The next push is then read whole. */
  digests: z.record(z.string(), z.array(z.string())).nullable(),
  unreadable: Coverage.shape.unread,
  skipped: Coverage.shape.skipped,
  lastNumber: z.int().min(0),
  findings: z.array(KeptFinding),
});
export type PullState = z.infer<typeof PullState>;

const QUICKLY = { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } };
const MAX_DECODED_BYTES = 20_000_000;

function withShorterFindings(state: PullState, bodyChars: number, quoteChars: number): PullState {
  const findings = state.findings.map(({ body, quote, ...finding }) => {
    const canReadAgain = finding.blobSha !== null && finding.line !== null;
    const isKept = !canReadAgain || (quote !== null && quote.length <= quoteChars);
    return { ...finding, body: shorten(body, bodyChars), quote: isKept ? quote : null };
  });
  return { ...state, findings };
}

/** The same state with less and less in it. A loss may cost a second reading, and hides nothing. */
function* shrinking(whole: PullState): Generator<PullState, never> {
  yield withShorterFindings(whole, 2000, 1000);
  yield withShorterFindings(whole, 400, 200);
  let state: PullState = { ...whole, digests: null, unreadable: [], skipped: [] };
  yield withShorterFindings(state, 400, 200);
  state = withShorterFindings(state, 100, 0);
  for (;;) {
    yield state;
    const findings = worstFirst(state.findings).slice(0, Math.floor(state.findings.length * 0.8));
    state = { ...state, isComplete: false, findings };
  }
}

export function encodeState(state: PullState): string {
  const candidates = shrinking(state);
  for (;;) {
    const encoded = brotliCompressSync(JSON.stringify(candidates.next().value), QUICKLY).toString(
      "base64",
    );
    if (encoded.length <= MAX_STATE_LENGTH) return encoded;
  }
}

/** Null if it was damaged, or written by a later version. */
export function decodeState(encoded: string): PullState | null {
  try {
    const options = { maxOutputLength: MAX_DECODED_BYTES };
    const json = brotliDecompressSync(Buffer.from(encoded, "base64"), options).toString();
    return PullState.parse(JSON.parse(json));
  } catch {
    return null;
  }
}
