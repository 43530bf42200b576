import * as api from "../../contract/api/briefing.ts";
import { teamRulesOf } from "../../guidance/skills/team-rules.ts";
import { operation } from "../../install/operations/operation.ts";
import { getRecall } from "../../learning/learnings/operations/recall.ts";
import { getInstallGuidance, previewGuidance } from "./preview.ts";

/** What a review would be told, less the procedure, which is of no use to whoever writes the code. */
export const getBriefing = operation(api.getBriefing, { scope: "read" }, async (input, context) => {
  const [preview, { skill }, { learnings }] = await Promise.all([
    previewGuidance.handler({ ...input, effort: "standard" }, context),
    getInstallGuidance.handler({ repo: input.repo, verb: "review" }, context),
    getRecall.handler(input, context),
  ]);
  return { ...preview, teamRules: teamRulesOf(skill.markdown), learnings };
});
