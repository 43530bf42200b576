import { z } from "zod";

import { endpoint, PullNumber, RepoName } from "../endpoint.ts";
import { MAX_NOTE_LENGTH, Rating, REASONS } from "../verdict.ts";
import { RatedFinding } from "./findings.ts";

const onFinding = {
  repo: RepoName,
  number: PullNumber,
  finding: z
    .string()
    .trim()
    .regex(/^F\d{1,9}$/i, "must be a label such as F3")
    .describe("F3"),
};

const grounds = {
  reason: z
    .string()
    .trim()
    .max(100)
    .nullish()
    .describe(`Down: ${REASONS.down.join(", ")}, wontfix. Up: ${REASONS.up.join(", ")}`),
  note: z.string().trim().max(MAX_NOTE_LENGTH).nullish(),
};

const output = z.object({ finding: RatedFinding });

export const rateFinding = endpoint({
  method: "POST",
  path: "/feedback",
  summary: "Rate a finding. A person's down closes it; an agent's is checked by the judge",
  input: z.strictObject({ ...onFinding, rating: Rating, ...grounds }),
  output,
});

export const dismissFinding = endpoint({
  method: "POST",
  path: "/findings/dismiss",
  summary: "Rate a finding down",
  input: z.strictObject({ ...onFinding, ...grounds }),
  output,
});

export const reopenFinding = endpoint({
  method: "POST",
  path: "/findings/reopen",
  summary: "Reopen a closed or fixed finding, lifting everyone's rejection of it",
  input: z.strictObject(onFinding),
  output,
});

export const unhideFinding = endpoint({
  method: "POST",
  path: "/findings/unhide",
  summary:
    "Stage a hidden finding for posting, in the run named by its runId, and lift its suppression",
  input: z.strictObject(onFinding),
  output,
});
