import { z } from "zod";

import { endpoint } from "../endpoint.ts";
import { previewGuidance } from "./guidance.ts";
import { LearningView } from "./learnings.ts";

export const getBriefing = endpoint({
  method: "GET",
  path: "/guidance",
  summary: "Read the rules and learnings by which a change to some paths will be reviewed",
  input: previewGuidance.input.omit({ effort: true }),
  output: z.object({
    teamRules: z.array(z.string()).describe("From the review skill"),
    context: z.string().describe("The repository's rules, conventions and notes, in Markdown"),
    profile: z.string().describe("What to check on the critical paths among these, in Markdown"),
    learnings: z
      .array(LearningView.pick({ id: true, text: true, scope: true, kind: true }))
      .describe("Remembered claims, which may be out of date. Rules win over them"),
    warnings: z.array(z.string()),
  }),
});
