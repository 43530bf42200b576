// Takes the Worker's place in tests of the sandbox itself, and does just what a request tells it.
import { DurableObject } from "cloudflare:workers";

export class SpendLedger extends DurableObject {}

export class PullRequest extends DurableObject {
  async wakeIn(ms) {
    await this.ctx.storage.setAlarm(Date.now() + ms);
  }

  async alarm() {
    await this.env.REVIEWS.send({ say: `alarm of ${this.ctx.id.name}` });
  }
}

const commands = {
  alarm: ({ name, ms }, env) => env.PULL_REQUESTS.getByName(name).wakeIn(ms),
  send: ({ message, delaySeconds }, env) => env.EVENTS.send(message, { delaySeconds }),
  later: ({ message }, env, ctx) =>
    ctx.waitUntil(scheduler.wait(200).then(() => env.EVENTS.sendBatch([{ body: message }]))),
  query: ({ sql }, env) => env.DB.prepare(sql).raw(),
  fetch: async ({ url }) => (await fetch(url)).status,
};

export default {
  async fetch(request, env, ctx) {
    const command = await request.json();
    try {
      return Response.json({ result: await commands[command.do]?.(command, env, ctx) });
    } catch (error) {
      return Response.json({ error: error.message });
    }
  },

  async queue({ queue, messages }, env) {
    for (const message of messages) {
      const { say, failures = 0, takesMs = 0 } = message.body;
      if (queue === "winnow-dead-letters") {
        await env.BUCKET.put(`dead ${say}`, "");
      } else {
        if (message.attempts <= failures) throw new Error(`could not say ${say}`);
        await env.BUCKET.put(`began ${say}`, "");
        await scheduler.wait(takesMs);
        await env.BUCKET.put(`said ${say}`, "");
      }
      message.ack();
    }
  },

  async scheduled(_controller, env) {
    await env.LEARNING.send({ say: "cron" });
  },
};
