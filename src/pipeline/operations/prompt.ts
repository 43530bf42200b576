import * as api from "../../contract/api/runs.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import { listRepositories } from "../../install/repositories/store.ts";
import { Fault } from "../../platform/fault.ts";
import { scopeOfRun } from "../../pulls/lookup.ts";
import { openJournal } from "../../pulls/runs/journal.ts";
import type { Plan } from "../job.ts";
import { PLAN_ENTRY } from "../plan.ts";

/** Memory mixes repositories, and the stored text does not say which line came from which. */
async function seesAllMemory(context: Context): Promise<boolean> {
  const visible = new Set((await context.visibleRepositories()).map(({ id }) => id));
  const all = await listRepositories(context.db);
  return all.every(({ id, isPrivate }) => !isPrivate || visible.has(id));
}

export const getRunPrompt = operation(
  api.getRunPrompt,
  { scope: "read" },
  async ({ runId }, context) => {
    await scopeOfRun(context, runId);
    const plan = await (
      await openJournal(context.install.env.BUCKET, runId)
    ).read<Plan>(PLAN_ENTRY);
    if (!plan) throw new Fault("not_found", "This run called no model, or is over 30 days old.");

    const { guidance, memory, effort } = plan.input;
    const { target } = plan.guidance.skill;
    const seesSkill = !target.startsWith("own:") || target === `own:${context.actor.account.id}`;
    const seesMemory = await seesAllMemory(context);
    const sections: [name: string, text: string, isVisible: boolean][] = [
      ["Skill", guidance.skill, seesSkill],
      ["Library", guidance.library, true],
      ["Repository context", guidance.context, true],
      ["Profile", effort === "quick" ? "" : guidance.profile, true],
      ["Memory for reviewers", memory.forReviewers, seesMemory],
      ["Memory for the judge", memory.forJudge, seesMemory],
    ];
    return {
      sections: sections
        .filter(([, text]) => text !== "")
        .map(([name, text, isVisible]) => ({ name, text: isVisible ? text : null })),
    };
  },
);
