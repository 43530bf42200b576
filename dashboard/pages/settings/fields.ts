import { RepositorySettings, type Settings } from "../../../src/contract/settings.ts";
import { SEVERITIES } from "../../../src/contract/vocabulary.ts";
import { optionsOf } from "../../ui/select.tsx";
import type { Control, Field } from "./field-values.ts";

/** Typed by the section, so that a new setting cannot be left off the page. */
type Fields<Name extends keyof Settings> = Record<keyof Settings[Name], Field>;

const SWITCH: Control = { kind: "switch" };
const NUMBER: Control = { kind: "number" };
const LINES: Control = { kind: "lines" };
const IDS: Control = { kind: "ids" };

function choice(values: readonly string[]): Control {
  return { kind: "choice", options: optionsOf(values) };
}

function field(label: string, control: Control, help: string): Field {
  return { label, control, help };
}

const { mode, publish, gate, effort } = RepositorySettings.shape;

export const REPOSITORY: Fields<"repository_defaults"> = {
  mode: field(
    "Mode",
    choice(mode.options),
    "Auto posts each review. Staged holds it here for a person. Off reviews nothing.",
  ),
  publish: field(
    "Publish as",
    choice(publish.options),
    "Comments on the lines, or one comment that holds every finding.",
  ),
  gate: field(
    "Gate",
    choice(gate.options),
    "The check on each pull request. Enforce lets it fail. Only an admin changes it.",
  ),
  reviewPushes: field("Review pushes", SWITCH, "Each push gets a round on what is new."),
  replies: field(
    "Read replies",
    SWITCH,
    "Replies to findings are read and answered with no command.",
  ),
  minSeverity: field(
    "Lowest severity",
    choice(SEVERITIES),
    "Applies where the repository's policy is silent.",
  ),
  maxFindings: field(
    "Most findings in a review",
    NUMBER,
    "Applies where the repository's policy is silent.",
  ),
  skipLabels: field(
    "Skip labels",
    LINES,
    "One a line. A pull request with one is reviewed only on request.",
  ),
  effort: field(
    "Effort",
    choice(effort.options),
    "Auto chooses by the size of the change. The repository's config file wins.",
  ),
  language: field(
    "Language",
    { kind: "text" },
    "Findings and summaries are written in it. The repository's config file wins.",
  ),
  agentFiles: field(
    "Read agent files",
    SWITCH,
    "Reviews read AGENTS.md, CLAUDE.md, and the rules and skills written for coding agents. The repository's config file wins.",
  ),
  learningAttribution: field(
    "Name learnings",
    SWITCH,
    "A review says which learning dropped or demoted findings.",
  ),
  shareMemory: field(
    "Share memory",
    SWITCH,
    "What is learned here may reach other repositories, but never from private to public.",
  ),
};

export const BUDGET: Fields<"budget"> = {
  enabled: field(
    "Allow spending",
    SWITCH,
    "Off refuses every model call, descriptions and drafts too.",
  ),
  monthly_usd: field("Monthly cap", NUMBER, "Dollars, for the whole install."),
  daily_usd: field("Daily cap", NUMBER, "Dollars, for the whole install."),
  repository_monthly_usd: field(
    "Cap for each repository",
    NUMBER,
    "Dollars a month. Blank for none.",
  ),
  run_usd: field("Cap for one run", NUMBER, "Dollars. A dearer run first lowers its effort."),
  max_reviews_per_pull_request: field(
    "Runs on one pull request",
    NUMBER,
    "In 24 hours, descriptions included.",
  ),
  shared_drafts: field(
    "Drafts on the install's key",
    SWITCH,
    "For people who have connected no key of their own.",
  ),
};

export const PACER: Fields<"pacer"> = {
  push_seconds: field(
    "Wait for a push",
    NUMBER,
    "Least seconds since the pull request's last run.",
  ),
  mention_seconds: field(
    "Wait for a mention",
    NUMBER,
    "Least seconds since the pull request's last run.",
  ),
  write_seconds: field(
    "Wait between replies",
    NUMBER,
    "Seconds between the writes of one post. GitHub asks for 1.",
  ),
};

export const ACCESS: Fields<"access"> = {
  writers: field(
    "Trust writers",
    SWITCH,
    "Anyone with write permission on a repository is trusted there.",
  ),
  allowlist: field("Allowlist", IDS, "Trusted on every repository."),
  review_authors: field(
    "Also review these authors",
    IDS,
    "Such as a bot. Their pull requests are reviewed, though they are not trusted.",
  ),
  gate_exempt: field("Exempt from the gate", IDS, "The gate skips their pull requests."),
};

export function modelFields(models: string[]): Fields<"models"> {
  const options = [...new Set(models)].map((value) => ({ value, label: value }));
  const model: Control = { kind: "choice", options };
  return {
    reviewer: field("Reviewer", model, "Proposes findings."),
    judge: field("Judge", model, "Checks them against the code."),
    drafter: field("Drafter", model, "Drafts rules and learnings."),
    fallback: field("Fallback", model, "Asked when another model refuses."),
    max_tokens: field(
      "Most output tokens",
      NUMBER,
      "For one call. It sets how much each call reserves.",
    ),
  };
}

export const LIMITS: Fields<"limits"> = {
  max_changed_lines: field("Most changed lines", NUMBER, "A larger change is refused."),
  guidance_chars: field("Guidance budget", NUMBER, "Characters of guidance in one review."),
};

export const SKILLS: Fields<"skills"> = {
  enabled: field("Use the library", SWITCH, "Reviews are given the library's skills."),
  loading: field(
    "Loading",
    choice(["inline", "on_demand"]),
    "Whole skills in the prompt, or a list that the model loads from.",
  ),
  max_skills_tokens: field("Token budget", NUMBER, "For library skills in one review."),
  paths: field("Folders", LINES, "One a line, in order. Blank for the whole library."),
};

export const JOBS: Fields<"jobs"> = {
  call_cutoff_seconds: field(
    "Call cut-off",
    NUMBER,
    "Seconds after which a consumer starts no model call.",
  ),
  abort_seconds: field("Abort", NUMBER, "Seconds after which a running call is aborted."),
  lease_seconds: field("Lease", NUMBER, "Seconds for which one consumer holds a pull request."),
  retry_seconds: field(
    "First retry",
    NUMBER,
    "Seconds to wait after an error. It doubles each time.",
  ),
};
