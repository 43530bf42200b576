import type { PostPreview } from "../../contract/api/staging.ts";
import type { RunOutput } from "../../contract/run-output.ts";
import type { Settings } from "../../contract/settings.ts";
import type { SkillVerb } from "../../contract/vocabulary.ts";
import type { EnginePorts, ReviewInput } from "../../engine/input.ts";
import type { EngineFailure } from "../../engine/outcome.ts";
import type { PublishTarget } from "../../findings/publish/target.ts";
import type { Finding } from "../../findings/store.ts";
import type { Pull } from "../../github/pulls.ts";
import type { NewDecision } from "../../learning/decisions/decision.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import type { Statement } from "../../platform/database.ts";
import type { Baseline } from "../../pulls/baseline.ts";
import type { Run } from "../../pulls/runs/store.ts";
import type { Head, LeasedScope, PullScope } from "../../pulls/scope.ts";
import type { Plan, RunJob, Stop, Work } from "../job.ts";

/** What earlier work adds to a run's prompt. */
export interface Background extends Pick<
  ReviewInput,
  "memory" | "threads" | "surroundings" | "earlier"
> {
  recalled: Plan["recalled"];
  warnings?: string[];
}

/** What one batch commits to store a run. */
export interface Storable<Output = RunOutput> {
  kind: "storable";
  output: Output;
  decisions: NewDecision[];
  statements: Statement[];
  /** The head as it was read a moment ago, which spares the post another look. */
  head?: Head;
}

export interface PostOptions {
  /** Read again from GitHub unless given. */
  head?: Head;
  /** A person's choice from a staged run, as edited. Otherwise all that the run offers. */
  chosen?: { findings: Finding[]; by: string };
}

export interface Posted {
  url: string | null;
  /** They enter the findings that reached GitHub in the rates. */
  decisions: NewDecision[];
  /** They record the post, and the caller commits them. Until then a retry finds the marker. */
  statements: Statement[];
}

export type RunWith<Output> = Run & { headSha: string; output: Output };

/** All that differs between verbs. The stages in run.ts call these in this order. */
export interface VerbDefinition<Result = unknown, Output = RunOutput> {
  /** What a notice calls the output: "The review failed." */
  noun: string;
  /** The verb whose skill and guidance it is given. */
  guidance: SkillVerb;
  /** The reading to go on from. Without this, the verb always reads the whole change. */
  baseline?(job: RunJob, pull: Pull, isStaged: boolean): Promise<Baseline | undefined>;
  background?(job: RunJob, work: Work): Promise<Background>;
  /** The models that it is sure to call, the main one first. */
  models(models: Settings["models"]): string[];
  run(plan: Plan, ports: EnginePorts): Promise<{ kind: "done"; result: Result } | EngineFailure>;
  store(
    job: RunJob,
    plan: Plan,
    result: Result,
    code: CodeSource,
  ): Promise<Storable<Output> | Stop>;
  /** Calls no model, and posts nothing twice when it is repeated. */
  post(scope: LeasedScope, run: RunWith<Output>, options: PostOptions): Promise<Posted>;
  /** What `post` would send. */
  preview(scope: PullScope, run: RunWith<Output>, options: PostOptions): Promise<PostPreview>;
  /** Whether GitHub has the run's post. */
  isPosted(target: PublishTarget, runId: string): Promise<boolean>;
}
