import { anthropicProvider } from "../../src/model/provider.ts";
import { openDatabase } from "../../src/platform/database.ts";
import { isOutage, messageOf } from "../../src/platform/fault.ts";
import { requireSecret } from "../../src/platform/variables.ts";
import { draftModel } from "../../src/spend/draft-model.ts";
import { callLedgerOf, ledgerOf, SpendLedger } from "../../src/spend/ledger-object.ts";
import { meteredModel } from "../../src/spend/metered-model.ts";
import * as keys from "../../src/spend/personal-keys.ts";

// A Worker with nothing but the spend domain, so that a test in Node can drive it inside workerd.

export class WatchedLedger extends SpendLedger {
  alarmTime() {
    return this.ctx.storage.getAlarm();
  }

  async ringAt(time: number) {
    const clock = Date.now;
    Date.now = () => time;
    const rung = this.alarm();
    Date.now = clock;
    await rung;
  }
}

const actions: Record<string, (env: any, input: any) => Promise<unknown>> = {
  ledger: (env, { method, args }) => (ledgerOf(env) as any)[method](...args),

  callAtOnce(env, { calls, settings, waitsOutOutages }) {
    const provider = anthropicProvider({
      apiKey: env.ANTHROPIC_API_KEY,
      baseUrl: env.ANTHROPIC_BASE_URL,
    });
    const call = ({ runId, request }: any): Promise<unknown> =>
      meteredModel({ ledger: callLedgerOf(env), runId, settings, provider })
        .call(request)
        .catch((error) =>
          waitsOutOutages && isOutage(error)
            ? scheduler.wait(100).then(() => call({ runId, request }))
            : { kind: "failed", reason: messageOf(error) },
        );
    return Promise.all(calls.map(call));
  },

  draft: (env, { request, ...draft }) =>
    draftModel({ env, ...draft }, (model) => model.call(request)),
  connectKey: (env, { userId, key }) =>
    keys.connectPersonalKey(openDatabase(env.DB), requireSecret(env, "APP_SECRET"), userId, key),
  disconnectKey: (env, { userId }) => keys.disconnectPersonalKey(openDatabase(env.DB), userId),
  keyStatus: (env, { userId }) => keys.personalKeyStatus(openDatabase(env.DB), userId),
};

export default {
  async fetch(request: Request, env: Env) {
    const { action, install, input } = await request.json<any>();
    // Each test names an install, and so has a ledger to itself.
    const SPEND_LEDGER = { getByName: () => env.SPEND_LEDGER.getByName(install) };
    try {
      return Response.json({ result: await actions[action]!({ ...env, SPEND_LEDGER }, input) });
    } catch (error) {
      return Response.json({ error: messageOf(error) });
    }
  },
};
