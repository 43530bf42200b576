import { z } from "zod";

import { Fault, messageOf } from "../../platform/fault.ts";
import { parseInput } from "../../platform/parse.ts";
import { parseJson, readJsonLines } from "../../platform/text/json-lines.ts";
import { fileText } from "../file-chunks.ts";

export const MAX_LIST_BYTES = 20_000_000;

const CommitId = z
  .string({ error: "must be a commit id" })
  .trim()
  .toLowerCase()
  .regex(/^[\da-f]{6,64}$/, "must be a commit id");

/** With neither `fix` nor `bug`, it is a change that was never blamed. */
const ListedCase = z.object({
  repo: z.string().nullish(),
  commit: CommitId,
  /** Left out, it is the commit's first parent. */
  base: CommitId.nullish(),
  fix: CommitId.nullish(),
  /** The bug in words, for a case that has no fix. */
  bug: z.string().trim().nullish(),
  evidence: z.string().nullish(),
  inferred: z.boolean().nullish(),
});
export type ListedCase = z.infer<typeof ListedCase>;

async function parseCases(text: string): Promise<ListedCase[]> {
  const [firstLine = ""] = text.trimStart().split("\n", 1);
  const isOneCaseALine = /^\{.*\}\s*$/.test(firstLine) && !/"cases"\s*:/.test(firstLine);
  if (isOneCaseALine) return Array.fromAsync(readJsonLines([Buffer.from(text)], ListedCase));
  const json = parseJson(text, "It");
  const document = Array.isArray(json) ? { cases: json } : json;
  return parseInput(z.object({ cases: z.array(ListedCase) }), document).cases;
}

/** JSON Lines, a JSON array, or `{"cases": […]}` as `--list` and a report print it. */
export async function readCaseList(path: string): Promise<ListedCase[]> {
  const text = await fileText(path, MAX_LIST_BYTES);
  try {
    const cases = text.trim() === "" ? [] : await parseCases(text);
    if (cases.length === 0) throw new Error("It holds none.");
    return cases;
  } catch (cause) {
    throw new Fault("invalid", `Cannot read cases from ${path}. ${messageOf(cause)}`, { cause });
  }
}
