import { sendHeldAnswers } from "../../findings/answers/send.ts";
import { type Install, openInstall } from "../../install/install.ts";
import { syncStaleInstallations } from "../../install/repositories/sync.ts";
import { resumeLearning } from "../../learning/distil/job.ts";
import { retryHeldReplies } from "../../learning/replies/job.ts";
import { pollReactions } from "../../learning/verdicts/poll-reactions.ts";
import { mendGates } from "./gates.ts";
import { findMissedPulls } from "./missed-pulls.ts";
import { sweepDeliveries } from "./redelivery.ts";
import { applyRetention } from "./retention.ts";

async function redeliver({ db, github, variables, log }: Install): Promise<void> {
  // Asking for a redelivery is a write too.
  if (variables.DRY_RUN) return;
  const count = await sweepDeliveries(db, github.asApp());
  if (count > 0) log.info("deliveries.asked_again", { count });
}

const TASKS: Record<string, (install: Install, now: number) => Promise<void>> = {
  redeliver,
  repositories: syncStaleInstallations,
  // Before the gates, which would give a missed head a failing check and so hide it.
  missed: findMissedPulls,
  gates: mendGates,
  reactions: pollReactions,
  learning: resumeLearning,
  replies: retryHeldReplies,
  answers: sendHeldAnswers,
  retention: applyRetention,
};

/** One task's failure does not stop the others, and each is tried again at the next tick. */
export async function runCron({ scheduledTime }: ScheduledController, env: Env): Promise<void> {
  const install = openInstall(env);
  for (const [task, run] of Object.entries(TASKS)) {
    await run(install, scheduledTime).catch((error: unknown) => {
      install.log.error("cron.setback", error, { task });
    });
  }
}
