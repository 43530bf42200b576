import { backoffSeconds, type Delay, outageWaitSeconds, reasonFor } from "../install/backoff.ts";
import { type Install, openInstall } from "../install/install.ts";
import { DEFAULT_SETTINGS } from "../install/settings/defaults.ts";
import type { GatesMessage } from "../install/settings/gate-change.ts";
import { loadSettings } from "../install/settings/store.ts";
import { consumeLearning, type LearningMessage } from "../learning/queue.ts";
import { consumeRun } from "../pipeline/consume.ts";
import { isOutage } from "../platform/fault.ts";
import type { RunMessage } from "../pulls/run-message.ts";
import { consumeEvent } from "../triggers/consume.ts";
import type { EventMessage } from "../triggers/webhook/event.ts";
import { mendGatesNow } from "./cron/gates.ts";
import { type FailedJob, recordFailedJob } from "./failed-jobs/store.ts";

export type QueueMessage = (EventMessage | GatesMessage | RunMessage | LearningMessage) & {
  delay?: Delay;
};

/** Version 0.1 sent events and runs without a `kind`. They may still be queued, or be failed jobs. */
export type StoredMessage = QueueMessage | Omit<EventMessage, "kind"> | Omit<RunMessage, "kind">;

/** One more than `max_retries` in wrangler.toml. */
const LAST_ATTEMPT = 5;

export function withKind(body: StoredMessage): QueueMessage {
  if ("kind" in body) return body;
  return "event" in body ? { ...body, kind: "event" } : { ...body, kind: "run" };
}

function queueOf({ kind }: QueueMessage): FailedJob["queue"] {
  if (kind === "event" || kind === "mend_gates") return "events";
  return kind === "run" ? "reviews" : "learning";
}

function consume(install: Install, body: QueueMessage): Promise<void> {
  if (body.kind === "event") return consumeEvent(install, body);
  if (body.kind === "mend_gates") return mendGatesNow(install);
  return body.kind === "run" ? consumeRun(install, body) : consumeLearning(install, body);
}

export async function enqueue(env: Env, body: QueueMessage, delaySeconds = 0): Promise<void> {
  const options = { delaySeconds };
  if (body.kind === "event" || body.kind === "mend_gates") await env.EVENTS.send(body, options);
  else if (body.kind === "run") await env.REVIEWS.send(body, options);
  else await env.LEARNING.send(body, options);
}

function idsOf(body: QueueMessage): Record<string, string | undefined> {
  return {
    queue: queueOf(body),
    delivery: "delivery" in body ? body.delivery : undefined,
    run: "runId" in body ? body.runId : undefined,
  };
}

/** The wait is left out, so that the job is the same one each time and a retry starts afresh. */
function recordFailure(install: Install, body: QueueMessage, reason: string | null): Promise<void> {
  const { delay: _, ...message } = body;
  return recordFailedJob(install.db, { queue: queueOf(body), message, reason });
}

async function retryLater(
  install: Install,
  message: Message<StoredMessage>,
  error: unknown,
): Promise<void> {
  const { attempts } = message;
  const body = withKind(message.body);
  install.log.error("job.setback", error, { ...idsOf(body), attempts });
  // D1 may be the very thing that is down.
  const settings = await loadSettings(install.db, install.variables).catch(() => DEFAULT_SETTINGS);

  // A queue's few retries would not outlast an outage, so a new message takes this one's place.
  if (isOutage(error)) {
    const { since, waits } = body.delay ?? { since: Date.now(), waits: 0 };
    const seconds = outageWaitSeconds(settings, { since, waits }, error, Date.now());
    const later = { ...body, delay: { since, waits: waits + 1 } };
    await (seconds === null
      ? recordFailure(install, body, reasonFor(error))
      : enqueue(install.env, later, Math.ceil(seconds)));
    return message.ack();
  }

  const isLast = attempts === LAST_ATTEMPT;
  message.retry({
    delaySeconds: isLast ? 0 : Math.ceil(backoffSeconds(settings, attempts, error)),
  });
  if (isLast) await recordFailure(install, body, reasonFor(error));
}

export async function consumeBatch(batch: MessageBatch<StoredMessage>, env: Env): Promise<void> {
  const install = openInstall(env);
  // In turn, so that the events of one batch keep their order.
  for (const message of batch.messages) {
    const body = withKind(message.body);
    try {
      if (batch.queue.endsWith("-dead-letters")) {
        install.log.warn("job.dead", idsOf(body));
        await recordFailure(install, body, null);
      } else {
        await consume(install, body);
      }
      message.ack();
    } catch (error) {
      await retryLater(install, message, error).catch((cause: unknown) => {
        install.log.error("job.unrecorded", cause);
        message.retry();
      });
    }
  }
}
