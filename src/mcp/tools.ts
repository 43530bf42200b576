import { listFindings } from "../operations/findings/list.ts";
import { getBriefing } from "../operations/guidance/briefing.ts";
import { getKnowledge, replaceKnowledge } from "../operations/guidance/knowledge.ts";
import { addLearning, rateLearning } from "../operations/learnings/change.ts";
import { listLearnings } from "../operations/learnings/list.ts";
import type { Operation } from "../operations/operation.ts";
import { listRepos } from "../operations/repositories/list.ts";
import { updateRepoSettings } from "../operations/repositories/settings.ts";
import { getPull } from "../operations/runs/pull.ts";
import { startRun } from "../operations/runs/start.ts";
import { rateFinding } from "../operations/verdicts/rate.ts";

interface Tool {
  operation: Operation;
  /** Follows the operation's summary, for a model that is choosing a tool. */
  advice?: string;
  /** It overwrites or turns off what someone else may have written. */
  isDestructive?: boolean;
}

export const TOOLS: Record<string, Tool> = {
  list_repos: { operation: listRepos },
  get_guidance: { operation: getBriefing, advice: "Call it before you write or change code." },
  trigger_review: {
    operation: startRun,
    advice:
      "It spends the team's budget and posts nothing. Poll get_review until the run has ended.",
  },
  get_review: { operation: getPull },
  list_findings: { operation: listFindings },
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
