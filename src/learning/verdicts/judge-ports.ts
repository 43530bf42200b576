import type { SpendKind } from "../../contract/spend.ts";
import type { EnginePorts, ModelChoice } from "../../engine/input.ts";
import type { FindingAtHead } from "../../engine/replies/finding-talk.ts";
import type { Finding } from "../../findings/store.ts";
import { trackFindings } from "../../findings/track.ts";
import { githubCode } from "../../github/code-source.ts";
import type { Model } from "../../model/model.ts";
import { Fault } from "../../platform/fault.ts";
import { SECOND } from "../../platform/time.ts";
import { openJournal } from "../../pulls/runs/journal.ts";
import type { Head, PullScope } from "../../pulls/scope.ts";
import { draftModel } from "../../spend/draft-model.ts";

interface JudgeJob {
  kind: Extract<SpendKind, "dispute" | "reply">;
  /** Names its journal and its ledger row, so that a repeat pays for nothing twice. */
  runId: string;
  headSha: string;
}

export function modelChoiceOf({ settings }: PullScope): ModelChoice {
  const { reviewer, judge, fallback, max_tokens: maxTokens } = settings.models;
  return { reviewer, judge, fallback, maxTokens };
}

export async function findingAtHead(
  scope: PullScope,
  finding: Finding,
  { pull, files }: Head,
): Promise<FindingAtHead> {
  const [tracked] = await trackFindings([finding], files, githubCode(scope.client, pull.headSha));
  return { finding: tracked ?? finding, files, models: modelChoiceOf(scope) };
}

/** The journal would keep a refusal, and repeat it after the cap was raised. */
function throwingAtCaps(model: Model): Model {
  return {
    async call(request, options) {
      const reply = await model.call(request, options);
      if (reply.kind === "refused") throw new Fault("over_budget", reply.reason);
      return reply;
    },
  };
}

/** Gives `work` the judge's model and the code at one head, outside any run. */
export async function withJudge<Result>(
  { install: { env }, settings, repositoryId, number, client }: PullScope,
  { kind, runId, headSha }: JudgeJob,
  work: (ports: EnginePorts) => Promise<Result>,
): Promise<Result> {
  const signal = AbortSignal.timeout(Math.ceil(settings.jobs.abort_seconds * SECOND));
  const journal = await openJournal(env.BUCKET, runId);
  const payer = { userId: null, answersPerson: kind === "reply", repositoryId, runId };
  return draftModel(
    { env, settings, kind, model: settings.models.judge, pullNumber: number, signal, ...payer },
    (model) =>
      work({
        code: githubCode(client, headSha),
        model: throwingAtCaps(model),
        journal,
        readLibrary: () => Promise.resolve(null),
        libraryBudgetChars: 0,
      }),
  );
}
