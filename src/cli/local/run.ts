import type { Coverage, TokenUsage } from "../../contract/run-output.ts";
import type { Effort, Verb } from "../../contract/vocabulary.ts";
import { chooseEffort, reviewableFiles } from "../../engine/effort.ts";
import type { EnginePorts, ReviewInput } from "../../engine/input.ts";
import type { EngineFailure } from "../../engine/outcome.ts";
import { surveyChange } from "../../engine/survey/survey.ts";
import { assembleGuidance } from "../../guidance/assemble.ts";
import type { GatheredGuidance } from "../../guidance/gathered.ts";
import { readFromLibrary } from "../../guidance/library/library.ts";
import { readRepositoryFiles } from "../../guidance/repository-files.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { changedLines } from "../../platform/diff/changed-file.ts";
import { Fault } from "../../platform/fault.ts";
import { countOf } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import { redactStrings } from "../../platform/text/redact.ts";
import { utcDay } from "../../platform/time.ts";
import { toUsd } from "../../spend/money.ts";
import { openCheckout } from "../checkout/git.ts";
import { type LocalChange, readLocalChange } from "../checkout/local-change.ts";
import { tell } from "../terminal.ts";
import type { RunOptions } from "./options.ts";
import { affordableEffort, providerFromEnvironment, startSpending } from "./spending.ts";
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
  given: GatheredGuidance["given"];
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

/** Failures exit with 1. */
export const EXIT_CODES = { findings: 2, partial: 3 };

const ACTIVITY: Record<Verb, string> = { review: "Reviewing", describe: "Describing" };

async function gatherGuidance(
  verb: Verb,
  local: LocalChange,
  team: Team,
): Promise<GatheredGuidance> {
  return assembleGuidance({
    verb,
    changedPaths: local.change.files.flatMap(({ path, previousPath }) => [
      path,
      previousPath ?? path,
    ]),
    files: await readRepositoryFiles(local.baseCode, team.guidance),
    install: team.guidance,
    library: team.library,
  });
}

function withheldWarnings({ withheld }: LocalChange): string[] {
  if (withheld.length === 0) return [];
  const names = withheld.map(codeSpan).join(", ");
  return [`Not sent to the model, because they are untracked and may hold credentials: ${names}.`];
}

/** Runs the Worker's engine on the checkout around the current folder. */
export async function runLocally<Result extends Answer>(
  verb: Verb,
  engine: (input: ReviewInput, ports: EnginePorts) => Promise<Result | EngineFailure>,
  options: RunOptions,
): Promise<LocalRun<Result>> {
  // A signal would end the process without its exit hooks, which remove the snapshot.
  process.on("SIGINT", () => process.exit(130)).on("SIGTERM", () => process.exit(143));
  const git = await openCheckout(process.cwd());
  const local = await readLocalChange(git, options);
  const { change, base, headSha, commits } = local;
  const provider = providerFromEnvironment();
  const team = await findTeam(git, { ...options, verb, change });
  const guidance = await gatherGuidance(verb, local, team);

  const { model, budget } = options;
  const treatments = await surveyChange(change.files, guidance.prompt, local.source);
  const reviewable = reviewableFiles(change.files, treatments);
  const reviewableLines = changedLines(reviewable);
  const asked = options.effort ?? chooseEffort(reviewable, guidance.prompt.profiledPaths);
  const effort = affordableEffort(budget, { effort: asked, reviewableLines, model });
  const size = `${countOf(change.files.length, "file")}, ${countOf(reviewableLines, "line")} to read`;
  if (team.install) tell(`Using what ${team.install.url} knows of ${team.install.repo}.`);
  if (effort !== asked) tell(`The effort is lowered from ${asked} to fit --budget.`);
  tell(`${ACTIVITY[verb]} the changes since ${base.name} (${size}) at ${effort} effort…`);

  const { fallback, max_tokens: maxTokens } = DEFAULT_SETTINGS.models;
  const spending = startSpending(provider, budget, team.secrets);
  const input: ReviewInput = {
    change: { ...change, treatments },
    guidance: guidance.prompt,
    effort,
    models: { reviewer: model, judge: model, fallback, maxTokens },
    today: utcDay(Date.now()),
    increment: null,
    memory: team.memory,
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
  }).finally(() => tell(spending.costLine()));
  if (result.kind === "failed") throw new Fault("upstream", `Nothing was read. ${result.reason}`);

  const { coverage, shortfall } = result;
  const { costMicros, usage } = spending.spent();
  if (shortfall !== null) {
    tell(`This run is partial. ${shortfall}`);
    process.exitCode = EXIT_CODES.partial;
  }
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
    given: guidance.given,
    warnings: [...guidance.warnings, ...withheldWarnings(local)],
    costUsd: toUsd(costMicros),
    usage,
  };
  return {
    result: redactStrings(result, [provider.apiKey, ...team.secrets]),
    files: change.files,
    guidance,
    facts,
  };
}
