import { createReadStream } from "node:fs";
import { join } from "node:path";

import { z } from "zod";

import { makeOneComplaint } from "../src/findings/same-complaint.ts";
import { readJsonLines } from "../src/platform/text/json-lines.ts";
import type { BenchOptions, BenchResult } from "./benchmark.ts";
import { dataFiles } from "./data-files.ts";

const Comment = z.object({
  repo: z.string(),
  pr: z.union([z.string(), z.number()]),
  body: z.string(),
  group: z.string().optional(),
  not_groups: z.array(z.string()).optional(),
});
type Comment = z.infer<typeof Comment>;

/** `undefined` when the labels say nothing about the pair. */
function areOneIssue(a: Comment, b: Comment): boolean | undefined {
  if (a.group && b.group) return a.group === b.group;
  const differ = a.not_groups?.includes(b.group ?? "") || b.not_groups?.includes(a.group ?? "");
  return differ ? false : undefined;
}

export default async function wording({ data }: BenchOptions): Promise<BenchResult> {
  const files = data ? dataFiles(data, "same-issue") : [];
  if (!data || files.length === 0) return { skipped: "needs --data DIR with same-issue.*.jsonl." };

  const figures = [];
  for (const file of files) {
    const rows = await Array.fromAsync(readJsonLines(createReadStream(join(data, file)), Comment));
    const pairs = [...Map.groupBy(rows, (row) => `${row.repo}#${row.pr}`).values()]
      .flatMap((group) => group.flatMap((a, i) => group.slice(0, i).map((b) => ({ a, b }))))
      .filter(({ a, b }) => areOneIssue(a, b) !== undefined);
    const same = pairs.filter(({ a, b }) => areOneIssue(a, b));
    const matched = pairs.filter(({ a, b }) => makeOneComplaint(a.body, b.body));
    const right = matched.filter(({ a, b }) => areOneIssue(a, b)).length;
    figures.push(
      { label: `${file}: labelled pairs`, value: pairs.length },
      { label: `${file}: precision`, value: right / matched.length },
      { label: `${file}: recall`, value: right / same.length },
      { label: `${file}: F1`, value: (2 * right) / (matched.length + same.length), atLeast: 0.85 },
    );
  }
  return figures;
}
