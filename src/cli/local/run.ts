import type { GuidanceGiven, GuidanceSource } from "../../contract/guidance.ts";
import type { Coverage, TokenUsage } from "../../contract/run-output.ts";
import type { Effort, SkillVerb } from "../../contract/vocabulary.ts";
import { chooseEffort, reviewableFiles } from "../../engine/effort.ts";
import type { Change, EnginePorts, ReviewInput } from "../../engine/input.ts";
import type { EngineFailure } from "../../engine/outcome.ts";
import { surveyChange } from "../../engine/survey/survey.ts";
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
import { toUsd } from "../../spend/money.ts";
import { openCheckout } from "../checkout/git.ts";
import { type LocalChange, readLocalChange } from "../checkout/local-change.ts";
import { tell } from "../terminal.ts";
import type { RunOptions } from "./options.ts";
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
  guidance: GatheredGuidance;
  facts: RunFacts;
}

export interface PreparedRun {
  local: LocalChange;
  team: Team;
  guidance: GatheredGuidance;
  treatments: Change["treatments"];
  model: string;
  asked: Effort;
  /** Lower than `asked`, if only that fits the budget. */
  effort: Effort;
  /** In micro-dollars. */
  estimate: number;
  reviewableLines: number;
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

async function gatherGuidance(
  verb: SkillVerb,
  local: LocalChange,
  team: Team,
  flags: Pick<RunOptions, "agentFiles">,
): Promise<GatheredGuidance> {
  return assembleGuidance({
    verb,
    changed: local.change.files,
    files: await readRepositoryFiles(local.baseTree, team.guidance, flags),
    install: team.guidance,
    library: team.library,
  });
}

function withheldWarnings({ withheld }: LocalChange): string[] {
  if (withheld.length === 0) return [];
  const names = withheld.map(codeSpan).join(", ");
  return [`Not sent to the model, because they are untracked and may hold credentials: ${names}.`];
}

/** Everything up to the first model call. It costs nothing. */
export async function prepareRun(
  verb: SkillVerb,
  local: LocalChange,
  team: Team,
  { model, budget, ...options }: Pick<RunOptions, "model" | "budget" | "effort" | "agentFiles">,
): Promise<PreparedRun> {
  const guidance = await gatherGuidance(verb, local, team, options);
  const treatments = await surveyChange(local.change.files, guidance.prompt, local.source);
  const reviewable = reviewableFiles(local.change.files, treatments);
  const reviewableLines = changedLines(reviewable);
  const asked =
    options.effort ?? guidance.effort ?? chooseEffort(reviewable, guidance.prompt.profiledPaths);
  const { effort, estimate } = affordablePlan(budget, { effort: asked, reviewableLines, model });
  return { local, team, guidance, treatments, model, asked, effort, estimate, reviewableLines };
}

/** Runs the Worker's engine on a change in a local repository. */
export async function runPrepared<Result extends Answer>(
  engine: Engine<Result>,
  { local, team, guidance, treatments, model, effort }: PreparedRun,
  { spending, apiKey, today }: Circumstances,
): Promise<LocalRun<Result>> {
  const { change, base, headSha, commits } = local;
  const { fallback, max_tokens: maxTokens } = DEFAULT_SETTINGS.models;
  const input: ReviewInput = {
    change: { ...change, treatments },
    guidance: guidance.prompt,
    effort,
    models: { reviewer: model, judge: model, fallback, maxTokens },
    today,
    increment: null,
    memory: { ...team.memory, blockOn: guidance.policy.blockOn },
    threads: [],
    earlier: [],
  };
  const result = await engine(input, {
    code: local.headCode,
    model: spending.model,
    journal: { once: (_key, work) => work() },
    readLibrary: (skill, reference) =>
      readFromLibrary(team.library, team.guidance.librarySettings.paths, { skill, reference }),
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
    guidance,
    facts,
  };
}

function announce(verb: SkillVerb, run: PreparedRun): void {
  const { local, team, asked, effort, reviewableLines } = run;
  const unread = someOf(run.guidance.unreadAgentFiles ?? [], 3);
  const size = `${countOf(local.change.files.length, "file")}, ${countOf(reviewableLines, "line")} to read`;
  if (team.install) tell(`Using what ${team.install.url} knows of ${team.install.repo}.`);
  if (unread) tell(`Not read: ${unread}. To review by these too, add --agent-files.`);
  if (effort !== asked) tell(`The effort is lowered from ${asked} to fit --budget.`);
  tell(`${ACTIVITY[verb]} the changes since ${local.base.name} (${size}) at ${effort} effort…`);
}

/** A run on the checkout around the current folder, with its progress on standard error. */
export async function runLocally<Result extends Answer>(
  verb: SkillVerb,
  engine: Engine<Result>,
  options: RunOptions,
): Promise<LocalRun<Result>> {
  // A signal would end the process without its exit hooks, which remove the snapshot.
  process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));
  const git = await openCheckout(process.cwd());
  const local = await readLocalChange(git, options);
  const provider = providerFromEnvironment();
  const team = await findTeam(git, { ...options, verb, change: local.change });
  const prepared = await prepareRun(verb, local, team, options);
  announce(verb, prepared);

  const spending = startSpending(provider, options.budget, team.secrets);
  const circumstances = { spending, apiKey: provider.apiKey, today: utcDay(Date.now()) };
  const run = await runPrepared(engine, prepared, circumstances).finally(() =>
    tell(spending.costLine()),
  );
  if (run.facts.shortfall !== null) {
    tell(`This run is partial. ${run.facts.shortfall}`);
    process.exitCode = EXIT_CODES.partial;
  }
  return run;
}
