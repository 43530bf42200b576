import type { Operation } from "../../install/operations/operation.ts";
import { listRepos } from "../../install/repositories/operations/list.ts";
import { updateRepoSettings } from "../../install/repositories/operations/settings.ts";
import { addLearning, rateLearning } from "../../learning/learnings/operations/change.ts";
import { listLearnings } from "../../learning/learnings/operations/list.ts";
import { rateFinding } from "../../learning/verdicts/operations/rate.ts";
import { getBriefing } from "../../pipeline/briefing/briefing.ts";
import { getKnowledge, replaceKnowledge } from "../../pipeline/briefing/knowledge.ts";
import { listFindings } from "../../pipeline/operations/findings.ts";
import { getPull } from "../../pipeline/operations/pull.ts";
import { startRun } from "../../pipeline/operations/start.ts";
import { type Brief, BRIEF_FINDINGS, BRIEF_PULL } from "./brief.ts";

export interface Tool {
  operation: Operation;
  /** Follows the operation's summary, for a model that is choosing a tool. */
  advice?: string;
  /** It overwrites or turns off what someone else may have written. */
  isDestructive?: boolean;
  /** Its answer, unless the caller asks for `detail: "full"`. */
  brief?: Brief;
}

export const TOOLS: Record<string, Tool> = {
  list_repos: { operation: listRepos },
  get_guidance: { operation: getBriefing, advice: "Call it before you write or change code." },
  trigger_review: {
    operation: startRun,
    advice:
      "It spends the team's budget and posts nothing. Poll get_review until the run has ended.",
  },
  get_review: { operation: getPull, brief: BRIEF_PULL },
  list_findings: { operation: listFindings, brief: BRIEF_FINDINGS },
  rate_finding: {
    operation: rateFinding,
    advice: "With a down, say in the note what in the code shows it to be wrong.",
  },
  list_learnings: { operation: listLearnings },
  add_learning: { operation: addLearning, advice: "Write one short claim that code can confirm." },
  rate_learning: { operation: rateLearning, isDestructive: true },
  get_knowledge: { operation: getKnowledge },
  replace_knowledge: {
    operation: replaceKnowledge,
    advice:
      "Edit what get_knowledge returned and keep its revision line. What you omit is deleted.",
    isDestructive: true,
  },
  update_repo_settings: { operation: updateRepoSettings, isDestructive: true },
};
