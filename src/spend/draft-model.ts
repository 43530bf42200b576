import type { Settings } from "../contract/settings.ts";
import type { SpendKind } from "../contract/spend.ts";
import type { Verb } from "../contract/vocabulary.ts";
import type { Model } from "../model/model.ts";
import { anthropicProvider } from "../model/provider.ts";
import { openDatabase } from "../platform/database.ts";
import { Fault } from "../platform/fault.ts";
import { readSecret, readVariables, requireSecret, secretValues } from "../platform/variables.ts";
import { callLedgerOf, ledgerOf } from "./ledger-object.ts";
import { meteredModel } from "./metered-model.ts";
import { readPersonalKey } from "./personal-keys.ts";

export interface DraftRequest {
  env: Env;
  settings: Settings;
  kind: Exclude<SpendKind, Verb>;
  /** The GitHub id of the person who asked. Null for a job that nobody asked for. */
  userId: number | null;
  /** For a job that answers a person on the shared key: it may use the last of a cap. */
  answersPerson?: boolean;
  repositoryId: number | null;
  /** Named in the ledger. The task does not count as a run on that pull request. */
  pullNumber?: number;
  /** A job that may be delivered again passes its own key, and keeps one row and one run cap. */
  runId?: string;
  /** The model that `work` will call. Default: `models.drafter`. */
  model?: string;
  signal?: AbortSignal;
}

async function chooseKey(
  request: Pick<DraftRequest, "env" | "settings" | "userId">,
): Promise<{ apiKey: string; personalKey: boolean }> {
  const { env, settings, userId } = request;
  if (userId === null)
    return { apiKey: requireSecret(env, "ANTHROPIC_API_KEY"), personalKey: false };

  const own = await readPersonalKey(openDatabase(env.DB), requireSecret(env, "APP_SECRET"), userId);
  if (own) return { apiKey: own, personalKey: true };

  const { shared_drafts: isShared } = settings.budget;
  const shared = isShared ? readSecret(env, "ANTHROPIC_API_KEY") : undefined;
  if (shared) return { apiKey: shared, personalKey: false };
  const why = isShared ? "`ANTHROPIC_API_KEY` is not set" : "`budget.shared_drafts` is off";
  throw new Fault(
    "forbidden",
    `Drafts need your own Anthropic key, because ${why}. Connect one in the dashboard, under Settings.`,
  );
}

/** Why a person cannot ask for drafts, and where to mend it. Null if they can. */
export async function missingKey(
  env: Env,
  settings: Settings,
  userId: number,
): Promise<string | null> {
  try {
    await chooseKey({ env, settings, userId });
    return null;
  } catch (error) {
    if (error instanceof Fault) return error.message;
    throw error;
  }
}

/** Gives `work` a metered model for a one-off task. Throws `over_budget` if it is not admitted. */
export async function draftModel<Result>(
  request: DraftRequest,
  work: (model: Model) => Promise<Result>,
): Promise<Result> {
  const { env, settings, kind, repositoryId, signal, runId = crypto.randomUUID() } = request;
  const { apiKey, personalKey } = await chooseKey(request);
  const baseUrl = readVariables(env).ANTHROPIC_BASE_URL;
  const admission = await ledgerOf(env).admit({
    runId,
    kind,
    repositoryId,
    pullNumber: request.pullNumber ?? null,
    askedByPerson: request.answersPerson ?? request.userId !== null,
    models: [request.model ?? settings.models.drafter],
    effort: kind === "profile" ? "standard" : "quick",
    reviewableLines: 0,
    reviewedSince: null,
    settings,
    personalKey,
  });
  if (admission.kind === "refused") throw new Fault("over_budget", admission.reason);

  try {
    return await work(
      meteredModel({
        ledger: callLedgerOf(env),
        runId,
        settings,
        provider: anthropicProvider({ apiKey, baseUrl }),
        signal,
        personalKey,
        secrets: [apiKey, ...secretValues(env)],
      }),
    );
  } finally {
    await ledgerOf(env).close(runId, { complete: false });
  }
}
