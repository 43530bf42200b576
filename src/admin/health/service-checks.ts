import type { Outage } from "../../contract/vocabulary.ts";
import { openDatabase } from "../../platform/database.ts";
import { countOf } from "../../platform/text/lines.ts";
import { outagesOf } from "../../pulls/runs/store.ts";
import { ledgerOf } from "../../spend/ledger-object.ts";
import { providerRefusal } from "../../spend/refusals.ts";
import { type CheckResult, failed, notice, ok } from "./result.ts";

const SERVICE_NAMES: Record<Outage["service"], string> = {
  github: "GitHub",
  model: "Anthropic's API",
};

/** Anyone may read this, so it gives counts and times, and nothing that a service answered. */
export async function checkOutage(db: D1Database): Promise<CheckResult> {
  const waiting = Map.groupBy(await outagesOf(openDatabase(db)), ({ service }) => service);
  const sentences = [...waiting].map(
    ([service, runs]) =>
      `Waiting for ${SERVICE_NAMES[service]} since ${runs[0]?.since}: ${countOf(runs.length, "run")}.`,
  );
  if (sentences.length === 0) return ok("No run is waiting for GitHub or the model.");
  return notice(sentences.join(" "), "Nothing yet. Each run tries again for up to six hours.");
}

export async function checkPause(env: Pick<Env, "SPEND_LEDGER">): Promise<CheckResult> {
  const pause = await ledgerOf(env).currentPause();
  if (!pause) return ok("Model calls are not paused.");
  const message = `${providerRefusal(pause.cause).reason} Model calls are paused until ${pause.until}.`;
  return failed(message, "Mend the key or its limit, then resume under Spend.");
}
