import { z } from "zod";

import { EvalCase } from "../../contract/eval.ts";
import { Fault } from "../../platform/fault.ts";
import { parseInput } from "../../platform/parse.ts";
import { parseJson, readJsonLines } from "../../platform/text/json-lines.ts";

const LARGEST_FILE_MB = 50;
const EvalDocument = z.object({ cases: z.array(EvalCase) });

/** Reads `{"cases": […]}`, a bare array, or JSON Lines. A file with no case is refused. */
export async function readCases(
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
): Promise<EvalCase[]> {
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let bytes = 0;
  for await (const chunk of source) {
    bytes += chunk.length;
    if (bytes > LARGEST_FILE_MB * 1_000_000) {
      throw new Fault("too_large", `The file is larger than the limit of ${LARGEST_FILE_MB} MB.`);
    }
    chunks.push(new Uint8Array(chunk));
  }
  const text = (await new Blob(chunks).text()).trim();
  const cases = isDocument(text)
    ? casesOfDocument(text)
    : await Array.fromAsync(readJsonLines(chunks, EvalCase));
  if (cases.length === 0) throw new Fault("invalid", "The file is empty: it has no cases.");
  return cases;
}

/** In JSON Lines the first line is a whole case. Any other opening is that of one document. */
function isDocument(text: string): boolean {
  const [firstLine = ""] = text.split("\n", 1);
  if (firstLine.startsWith("[")) return true;
  return firstLine.startsWith("{") && (!firstLine.includes("}") || /"cases"\s*:/u.test(firstLine));
}

function casesOfDocument(text: string): EvalCase[] {
  const document = parseJson(text, "The file");
  return parseInput(EvalDocument, Array.isArray(document) ? { cases: document } : document).cases;
}
