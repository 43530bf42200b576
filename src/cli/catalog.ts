import type { Command } from "commander";

interface Entry {
  summary: string;
  /** `define` adds the arguments, the flags and the action. */
  load(): Promise<{ define: (command: Command) => void }>;
}

/** In the order of `--help`. Only the command that was named is loaded. */
export const COMMANDS: Record<string, Entry> = {
  demo: {
    summary: "run the whole product on this machine, with a stand-in GitHub",
    load: () => import("./commands/demo.ts"),
  },
  review: {
    summary: "review the changes in this git checkout, or a pull request",
    load: () => import("./commands/review.ts"),
  },
  describe: {
    summary: "describe the changes in this git checkout",
    load: () => import("./commands/describe.ts"),
  },
  findings: {
    summary: "list a pull request's findings, by default for the current branch",
    load: () => import("./commands/findings.ts"),
  },
  feedback: {
    summary: "rate a finding up or down",
    load: () => import("./commands/feedback.ts"),
  },
  trial: {
    summary: "try the reviewer on the past bugs in this repository's history",
    load: () => import("./commands/trial.ts"),
  },
  config: {
    summary: "check this checkout's configuration and guidance files",
    load: () => import("./commands/config.ts"),
  },
  setup: {
    summary: "deploy to Cloudflare and create the GitHub App; run it again to resume or upgrade",
    load: () => import("./commands/setup.ts"),
  },
  doctor: {
    summary: "check an install end to end, and name the fix for each fault",
    load: () => import("./commands/doctor.ts"),
  },
  login: {
    summary: "remember an install's address and an API token",
    load: () => import("./commands/login.ts"),
  },
  logout: {
    summary: "forget the stored address and token",
    load: () => import("./commands/logout.ts"),
  },
  learnings: {
    summary: "list a repository's learnings",
    load: () => import("./commands/learnings.ts"),
  },
  learn: {
    summary: "add a learning, which is a candidate until it is confirmed",
    load: () => import("./commands/learn.ts"),
  },
  learning: {
    summary: "rate a learning up or down",
    load: () => import("./commands/learning.ts"),
  },
  knowledge: {
    summary: "print or replace a repository's rules and notes",
    load: () => import("./commands/knowledge.ts"),
  },
  repos: {
    summary: "list repositories, and read or change their settings",
    load: () => import("./commands/repos.ts"),
  },
  skills: {
    summary: "push, list and remove the skills of the library",
    load: () => import("./commands/skills.ts"),
  },
  replay: {
    summary: "measure on a review history what the word filter, or learning, would hide",
    load: () => import("./commands/replay.ts"),
  },
  eval: {
    summary: "score an eval export: precision, recall, F1 and line accuracy, offline",
    load: () => import("./commands/eval.ts"),
  },
  import: {
    summary: "import a repository's past reviews or a history file, or restore an export",
    load: () => import("./commands/import.ts"),
  },
  export: {
    summary: "write all that the team taught the install as plain files",
    load: () => import("./commands/export.ts"),
  },
};
