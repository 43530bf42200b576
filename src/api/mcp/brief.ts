import { z } from "zod";

import { listFindings, RatedFinding } from "../../contract/api/findings.ts";
import { PullDetail, RunView } from "../../contract/api/runs.ts";

// An answer costs its reader context, so by default it holds only what an agent acts on.

export interface Brief {
  output: z.ZodObject;
  /** Leaves out list items. Parsing with `output` then leaves out fields. */
  shorten?: (full: unknown) => unknown;
}

const RUNS_SHOWN = 3;

const BriefFinding = RatedFinding.pick({
  label: true,
  status: true,
  severity: true,
  category: true,
  path: true,
  line: true,
  endLine: true,
  title: true,
  body: true,
  suggestion: true,
  hiddenReason: true,
});

const BriefRun = RunView.pick({
  id: true,
  verb: true,
  round: true,
  status: true,
  reason: true,
  shortfall: true,
  headSha: true,
  url: true,
});

export const BRIEF_FINDINGS: Brief = {
  output: listFindings.output.extend({
    findings: z.array(BriefFinding.extend(RatedFinding.pick({ repo: true, number: true }).shape)),
  }),
};

export const BRIEF_PULL: Brief = {
  output: PullDetail.omit({ author: true, confirmedShare: true }).extend({
    runs: z.array(BriefRun).describe(`The latest ${RUNS_SHOWN}, newest first`),
    findings: z.array(BriefFinding),
  }),
  shorten(full) {
    const pull = PullDetail.parse(full);
    return { ...pull, runs: pull.runs.slice(0, RUNS_SHOWN) };
  },
};
