import { backoffSeconds, reasonFor } from "../install/backoff.ts";
import { type Install, openInstall } from "../install/install.ts";
import { DEFAULT_SETTINGS } from "../install/settings/defaults.ts";
import { loadSettings } from "../install/settings/store.ts";
import { consumeLearning, type LearningMessage } from "../learning/queue.ts";
import { consumeRun } from "../pipeline/consume.ts";
import type { RunMessage } from "../pulls/run-message.ts";
import { consumeEvent } from "../triggers/consume.ts";
import type { EventMessage } from "../triggers/webhook/event.ts";
import { type FailedJob, recordFailedJob } from "./failed-jobs/store.ts";

export type QueueMessage = EventMessage | RunMessage | LearningMessage;

/** One more than `max_retries` in wrangler.toml. */
const LAST_ATTEMPT = 5;

/** Told by shape, because a dead letter does not say which queue it came from. */
function queueOf(body: QueueMessage): FailedJob["queue"] {
  if ("kind" in body) return "learning";
  return "event" in body ? "events" : "reviews";
}

function consume(install: Install, body: QueueMessage): Promise<void> {
  if ("kind" in body) return consumeLearning(install, body);
  return "event" in body ? consumeEvent(install, body) : consumeRun(install, body);
}

export async function enqueue(env: Env, body: QueueMessage): Promise<void> {
  if ("kind" in body) await env.LEARNING.send(body);
  else if ("event" in body) await env.EVENTS.send(body);
  else await env.REVIEWS.send(body);
}

function idsOf(body: QueueMessage): Record<string, string | undefined> {
  return {
    queue: queueOf(body),
    delivery: "delivery" in body ? body.delivery : undefined,
    run: "runId" in body ? body.runId : undefined,
  };
}

async function retryLater(
  install: Install,
  message: Message<QueueMessage>,
  error: unknown,
): Promise<void> {
  const { body, attempts } = message;
  const queue = queueOf(body);
  install.log.error("job.setback", error, { ...idsOf(body), attempts });
  // D1 may be the very thing that is down.
  const settings = await loadSettings(install.db, install.variables).catch(() => DEFAULT_SETTINGS);
  const isLast = attempts === LAST_ATTEMPT;
  message.retry({
    delaySeconds: isLast ? 0 : Math.ceil(backoffSeconds(settings, attempts, error)),
  });
  if (!isLast) return;
  await recordFailedJob(install.db, { queue, message: body, reason: reasonFor(error) }).catch(
    (cause: unknown) => install.log.error("job.unrecorded", cause),
  );
}

export async function consumeBatch(batch: MessageBatch<QueueMessage>, env: Env): Promise<void> {
  const install = openInstall(env);
  // In turn, so that the events of one batch keep their order.
  for (const message of batch.messages) {
    const { body } = message;
    try {
      if (batch.queue.endsWith("-dead-letters")) {
        install.log.warn("job.dead", idsOf(body));
        await recordFailedJob(install.db, { queue: queueOf(body), message: body, reason: null });
      } else {
        await consume(install, body);
      }
      message.ack();
    } catch (error) {
      await retryLater(install, message, error);
    }
  }
}
