import { z } from "zod";

import { endpoint, PullNumber, RepoName } from "../endpoint.ts";

export const GateResult = z.object({
  state: z.enum(["passed", "overridden", "exempt", "blocked", "unreviewed", "waiting"]),
  reason: z.string(),
  blocking: z.array(z.int()).describe("The numbers of the blocking findings that still stand"),
});
export type GateResult = z.infer<typeof GateResult>;

export const overrideGate = endpoint({
  method: "POST",
  path: "/gate/override",
  summary: "Pass the gate for a pull request's present head. Not for its author",
  input: z.strictObject({
    repo: RepoName,
    number: PullNumber,
    reason: z.string().trim().min(1).max(1000),
    headSha: z.string().optional().describe("Refuses with 409 if the head is another by now"),
  }),
  output: z.object({ gate: GateResult }),
});
