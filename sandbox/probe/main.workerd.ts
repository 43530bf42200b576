// The sandbox's main module: the Worker's own exports, watched, and one more entry point that Node
// reaches on a port of its own. The build points the import below at wrangler's finished bundle.
import type { DurableObject } from "cloudflare:workers";

import * as bundle from "../../src/worker.ts";
import { activityCount, runningWork, watchBackground, whileRunning } from "./activity.workerd.ts";
import * as alarms from "./alarms.workerd.ts";
import { bindings } from "./bindings.workerd.ts";
import { setClockOffset, shiftAlarms } from "./clock.workerd.ts";
import { databaseUse, watchDatabase } from "./database.workerd.ts";
import { resendKeptMessages } from "./kept-messages.workerd.ts";
import type { Outstanding, ProbeCalls } from "./protocol.ts";
import * as queues from "./queues.workerd.ts";
import * as storage from "./storage.workerd.ts";
import { asIfAt } from "./time.workerd.ts";

export * from "../../src/worker.ts";

type Answers = {
  [Call in keyof ProbeCalls]: (
    ...args: Parameters<ProbeCalls[Call]>
  ) => ReturnType<ProbeCalls[Call]> | Promise<ReturnType<ProbeCalls[Call]>>;
};

type ObjectClass = new (state: DurableObjectState, env: unknown) => DurableObject;

// The probe passes bindings and messages through unread, so it has no use for their types.
const { default: worker, ...unwatched } = bundle as unknown as {
  default: Required<ExportedHandler>;
  PullRequest: ObjectClass;
  SpendLedger: ObjectClass;
};

const POLL_MS = 5;
const allQueues = bindings.PROBE_CONFIG.queues.map(({ binding }) => binding);

allQueues.forEach(queues.watchProducer);
watchDatabase();

export class PullRequest extends unwatched.PullRequest implements alarms.ProbedObject {
  constructor(state: DurableObjectState, env: unknown) {
    shiftAlarms(state);
    alarms.watchAlarm(state);
    super(state, env);
  }

  override alarm(info?: AlarmInvocationInfo): Promise<void> {
    return alarms.runAlarm(this.ctx.id, () => super.alarm?.(info));
  }

  /** Being constructed is all it takes for an object to report its alarm. */
  probeWake(): void {}

  probeDeleteAlarm(): Promise<void> {
    return this.ctx.storage.deleteAlarm();
  }

  probeEntries(): Record<string, unknown> {
    return Object.fromEntries(this.ctx.storage.kv.list());
  }
}

export class SpendLedger extends unwatched.SpendLedger implements storage.ProbedLedger {
  constructor(state: DurableObjectState, env: unknown) {
    shiftAlarms(state);
    super(state, env);
  }

  probeRows(query: string): unknown[] {
    return this.ctx.storage.sql.exec(query).toArray();
  }

  async probeRingAlarm(): Promise<boolean> {
    const at = await this.ctx.storage.getAlarm();
    if (at === null) return false;
    await this.ctx.storage.deleteAlarm();
    await asIfAt(at, () => this.alarm?.());
    return true;
  }
}

function unfinishedWork(delayed: boolean): string[] {
  const dueBy = delayed ? Infinity : Date.now();
  // An object whose message is held keeps an alarm until the release.
  const alarmsDueBy = queues.held.size > 0 ? Date.now() : dueBy;
  return [
    ...runningWork(),
    ...queues.unfinishedMessages(dueBy),
    ...alarms.pendingAlarms(alarmsDueBy),
  ];
}

async function outstanding(waitMs: number, delayed: boolean): Promise<Outstanding> {
  const deadline = Date.now() + waitMs;
  let work = unfinishedWork(delayed);
  while (work.length > 0 && Date.now() < deadline) {
    await scheduler.wait(POLL_MS);
    work = unfinishedWork(delayed);
  }
  return { work, activity: activityCount() };
}

function answers(env: unknown, context: ExecutionContext): Answers {
  return {
    recallAlarms: () => alarms.recallAlarms(),
    resendKeptMessages: () => resendKeptMessages(),
    outstanding: ({ waitMs, delayed }) => outstanding(waitMs, delayed),
    async cron(scheduledTime) {
      for (const cron of bindings.PROBE_CONFIG.crons) {
        const controller = { cron, scheduledTime, noRetry: (): void => {} };
        await whileRunning("cron", () => worker.scheduled(controller, env, context));
      }
    },
    deliver: (queue, body, attempts) =>
      queues.deliver(queue, { body, attempts }, (batch) => worker.queue(batch, env, context)),
    async send(queue, body) {
      await bindings[queue].send(body);
    },
    messages: () => queues.sent,
    hold: (names) => names.forEach((name) => queues.held.add(name)),
    release: (names) => names.forEach((name) => queues.held.delete(name)),
    drop: queues.dropWaiting,
    failSends: queues.failSends,
    setClockOffset,
    databaseUse: () => databaseUse,
    pullObjects: storage.pullObjects,
    ledgerRows: (query) => storage.ledger().probeRows(query),
    ringLedgerAlarm: () => storage.ledger().probeRingAlarm(),
    objectTexts: storage.objectTexts,
    async abandon() {
      await alarms.deleteAlarms();
      queues.dropWaiting(allQueues);
      queues.held.clear();
      queues.sent.length = 0;
      for (const queue of allQueues) queues.failSends(queue, 0);
    },
  };
}

export const Probe: ExportedHandler = {
  async fetch(request, env, context) {
    // Only RunningWorker knows this port, and ProbeCalls types what it sends.
    const { call, args } = await request.json<{ call: keyof ProbeCalls; args: never[] }>();
    const answer: (...args: never[]) => unknown = answers(env, watchBackground(context))[call];
    try {
      return Response.json({ result: await answer(...args) });
    } catch (error) {
      return new Response(error instanceof Error ? error.stack : String(error), { status: 500 });
    }
  },
};

export default {
  ...worker,
  async fetch(request, env, context) {
    const response = await worker.fetch(request, env, watchBackground(context));
    // Local workerd resets a connection whose upload went unread, which loses an early refusal.
    if (request.body && !request.body.locked) await request.body.pipeTo(new WritableStream());
    return response;
  },
  queue: (batch, env, context) =>
    queues.consume(batch, (opened) => worker.queue(opened, env, watchBackground(context))),
} satisfies ExportedHandler<unknown, queues.Envelope>;
