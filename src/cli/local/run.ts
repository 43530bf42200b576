import type { GuidanceGiven, GuidanceSource } from "../../contract/guidance.ts";
import type { Coverage, TokenUsage } from "../../contract/run-output.ts";
import type { Effort, Severity, SkillVerb } from "../../contract/vocabulary.ts";
import { chooseEffort, reviewableFiles } from "../../engine/effort.ts";
import type { EnginePorts, ReviewInput } from "../../engine/input.ts";
import type { EngineFailure } from "../../engine/outcome.ts";
import { surveyChange } from "../../engine/survey/survey.ts";
import type { Treatment } from "../../engine/survey/treatment.ts";
import { assembleGuidance } from "../../guidance/assemble.ts";
import { type GatheredGuidance, givenAt } from "../../guidance/gathered.ts";
import { readFromLibrary } from "../../guidance/library/library.ts";
import { readRepositoryFiles } from "../../guidance/repository-files.ts";
import { someOf } from "../../guidance/some-of.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { changedLines } from "../../platform/diff/changed-file.ts";
import { Fault } from "../../platform/fault.ts";
import { maskCredentials } from "../../platform/text/credentials.ts";
import { countOf } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import { redactStrings } from "../../platform/text/redact.ts";
import { utcDay } from "../../platform/time.ts";
import { localLedger } from "../../spend/local-ledger.ts";
import { toUsd } from "../../spend/money.ts";
import { openCheckout } from "../checkout/git.ts";
import {
  type LocalChange,
  readLocalChange,
  type Selection,
  subjectOf,
} from "../checkout/local-change.ts";
import { remoteNames } from "../checkout/refs.ts";
import { tell } from "../terminal.ts";
import { failingSeverities, type RunOptions } from "./options.ts";
import {
  affordablePlan,
  providerFromEnvironment,
  type Spending,
  startSpending,
} from "./spending.ts";
import { findTeam, type Team } from "./team.ts";

interface Answer {
  kind: "reviewed" | "described";
  coverage: Coverage;
  shortfall: string | null;
}

/** What `--format json` says of any run. */
export interface RunFacts extends Omit<Answer, "kind"> {
  status: "complete" | "partial";
  base: LocalChange["base"];
  headSha: string;
  commits: number;
  scope: LocalChange["scope"];
  install: Team["install"];
  effort: Effort;
  model: string;
  given: GuidanceGiven[];
  sources: GuidanceSource[];
  warnings: string[];
  costUsd: number;
  usage: TokenUsage;
}

export interface LocalRun<Result> {
  result: Result;
  files: LocalChange["change"]["files"];
  team: Team;
  guidance: GatheredGuidance;
  facts: RunFacts;
}

export interface SurveyedRun {
  local: LocalChange;
  team: Team;
  guidance: GatheredGuidance;
  treatments: Treatment[];
}

/** What only a pull request has. */
type Background = Pick<ReviewInput, "increment" | "threads" | "surroundings" | "earlier">;

export interface PreparedRun extends SurveyedRun {
  background: Background;
  model: string;
  asked: Effort;
  /** Lower than `asked`, if only that fits the budget. */
  effort: Effort;
  /** In micro-dollars. */
  estimate: number;
  reviewableLines: number;
  blockOn: Severity[];
}

interface Circumstances {
  spending: Pick<Spending, "model" | "spent">;
  /** Taken out of the result. */
  apiKey: string;
  today: string;
}

type Engine<Result> = (input: ReviewInput, ports: EnginePorts) => Promise<Result | EngineFailure>;

/** Failures exit with 1. */
export const EXIT_CODES = { findings: 2, partial: 3 };

const ACTIVITY: Record<SkillVerb, string> = { review: "Reviewing", describe: "Describing" };

const NO_BACKGROUND: Background = { increment: null, threads: [], earlier: [] };

async function gatherGuidance(
  verb: SkillVerb,
  local: LocalChange,
  team: Team,
  flags: Pick<RunOptions, "agentFiles" | "focus">,
): Promise<GatheredGuidance> {
  const guidance = await assembleGuidance({
    verb,
    changed: local.change.files,
    files: await readRepositoryFiles(local.baseTree, team.guidance, flags),
    install: team.guidance,
    library: team.library,
  });
  if (!flags.focus) return guidance;
  const focus = `## Focus of this review\n\nWhoever asked for it wants particular attention to this. Still report any other serious fault.\n\n${flags.focus}`;
  const context = [guidance.prompt.context, focus].filter(Boolean).join("\n\n");
  return { ...guidance, prompt: { ...guidance.prompt, context } };
}

function withheldWarnings({ withheld }: LocalChange): string[] {
  if (withheld.length === 0) return [];
  const names = withheld.map(codeSpan).join(", ");
  return [`Not sent to the model, because they are untracked and may hold credentials: ${names}.`];
}

/** The guidance, and how each file is treated in its light. */
export async function surveyRun(
  verb: SkillVerb,
  local: LocalChange,
  team: Team,
  flags: Pick<RunOptions, "agentFiles" | "focus">,
): Promise<SurveyedRun> {
  const guidance = await gatherGuidance(verb, local, team, flags);
  const treatments = await surveyChange(local.change.files, guidance.prompt, local.source);
  return { local, team, guidance, treatments };
}

/** The last step before the first model call. Up to here a run costs nothing. */
export function planRun(
  surveyed: SurveyedRun,
  { model, budget, ...options }: Pick<RunOptions, "model" | "budget" | "effort" | "failOn">,
  background = NO_BACKGROUND,
): PreparedRun {
  const { local, guidance, treatments } = surveyed;
  const reviewable = reviewableFiles(background.increment ?? local.change.files, treatments);
  const reviewableLines = changedLines(reviewable);
  const asked =
    options.effort ?? guidance.effort ?? chooseEffort(reviewable, guidance.prompt.profiledPaths);
  const { effort, estimate } = affordablePlan(budget, { effort: asked, reviewableLines, model });
  const blockOn = failingSeverities(options);
  return { ...surveyed, background, model, asked, effort, estimate, reviewableLines, blockOn };
}

/** Runs the Worker's engine on this machine. */
export async function runPrepared<Result extends Answer>(
  engine: Engine<Result>,
  { local, team, guidance, treatments, background, model, effort, blockOn }: PreparedRun,
  { spending, apiKey, today }: Circumstances,
): Promise<LocalRun<Result>> {
  const { change, base, headSha, commits, scope } = local;
  const { fallback, max_tokens: maxTokens } = DEFAULT_SETTINGS.models;
  const input: ReviewInput = {
    change: { ...change, treatments },
    guidance: { ...guidance.prompt, blockOn },
    effort,
    models: { reviewer: model, judge: model, fallback, maxTokens },
    today,
    memory: { ...team.memory, blockOn },
    ...background,
  };
  const result = await engine(input, {
    code: local.headCode,
    model: spending.model,
    journal: { once: (_key, work) => work() },
    readLibrary: (skill, reference) =>
      readFromLibrary(
        team.library,
        team.guidance.librarySettings.paths,
        { skill, reference },
        guidance.excludedSkills,
      ),
    libraryBudgetChars: guidance.libraryBudgetChars,
  });
  if (result.kind === "failed") throw new Fault("upstream", `Nothing was read. ${result.reason}`);

  const { coverage, shortfall } = result;
  const { costMicros, usage } = spending.spent();
  const facts: RunFacts = {
    status: shortfall === null ? "complete" : "partial",
    shortfall,
    coverage,
    base,
    headSha,
    commits,
    scope,
    install: team.install,
    effort,
    model,
    ...givenAt(effort, guidance),
    warnings: [...guidance.warnings, ...withheldWarnings(local)],
    costUsd: toUsd(costMicros),
    usage,
  };
  return {
    result: await maskCredentials(redactStrings(result, [apiKey, ...team.secrets])),
    files: change.files,
    team,
    guidance,
    facts,
  };
}

function announce(verb: SkillVerb, run: PreparedRun): void {
  const { local, team, asked, effort, reviewableLines } = run;
  const unread = someOf(run.guidance.unreadAgentFiles ?? [], 3);
  const size = `${countOf((run.background.increment ?? local.change.files).length, "file")}, ${countOf(reviewableLines, "line")} to read`;
  if (team.install) tell(`Using what ${team.install.url} knows of ${team.install.repo}.`);
  if (unread) tell(`Not read: ${unread}. To review by these too, add --agent-files.`);
  if (effort !== asked) tell(`The effort is lowered from ${asked} to fit --budget.`);
  tell(
    `${ACTIVITY[verb]} ${run.background.increment ? "what is new" : subjectOf(local)} (${size}) at ${effort} effort…`,
  );
}

function noteShortfall<Result>(run: LocalRun<Result>): LocalRun<Result> {
  if (run.facts.shortfall !== null) {
    tell(`This run is partial. ${run.facts.shortfall}`);
    process.exitCode = EXIT_CODES.partial;
  }
  return run;
}

/** Pays for a run from `--budget`, with its progress on standard error. */
export async function runAndTell<Result extends Answer>(
  verb: SkillVerb,
  engine: Engine<Result>,
  prepared: PreparedRun,
  { budget }: Pick<RunOptions, "budget">,
): Promise<LocalRun<Result>> {
  const provider = providerFromEnvironment();
  announce(verb, prepared);
  const spending = startSpending(provider, budget, prepared.team.secrets);
  const circumstances = { spending, apiKey: provider.apiKey, today: utcDay(Date.now()) };
  return noteShortfall(
    await runPrepared(engine, prepared, circumstances).finally(() => tell(spending.costLine())),
  );
}

/** For a run with nothing to read. It needs no key, and could not call a model. */
export async function runUnpaid<Result extends Answer>(
  engine: Engine<Result>,
  prepared: PreparedRun,
): Promise<LocalRun<Result>> {
  const model = { call: () => Promise.reject(new Error("This run had nothing to ask a model.")) };
  const spending = { model, spent: () => localLedger(0).spend() };
  const circumstances = { spending, apiKey: "", today: utcDay(Date.now()) };
  return noteShortfall(await runPrepared(engine, prepared, circumstances));
}

/** A run on the checkout around the current folder. */
export async function runLocally<Result extends Answer>(
  verb: SkillVerb,
  engine: Engine<Result>,
  options: RunOptions & Selection,
): Promise<LocalRun<Result>> {
  // A signal would end the process without its exit hooks, which remove the snapshot.
  process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));
  const git = await openCheckout(process.cwd());
  const local = await readLocalChange(git, options);
  const team = await findTeam(await remoteNames(git), { ...options, verb, change: local.change });
  const surveyed = await surveyRun(verb, local, team, options);
  return runAndTell(verb, engine, planRun(surveyed, options), options);
}
