import { allPages } from "../../contract/all-pages.ts";
import { getMe } from "../../contract/api/access.ts";
import { getInstallGuidance } from "../../contract/api/guidance.ts";
import { getRecall } from "../../contract/api/learnings.ts";
import { getLibrarySkill, listLibrary } from "../../contract/api/library.ts";
import { type InstallGuidance, LibrarySkill } from "../../contract/guidance.ts";
import type { SkillVerb } from "../../contract/vocabulary.ts";
import type { Change, PromptMemory } from "../../engine/input.ts";
import { type Library, libraryOf } from "../../guidance/library/library.ts";
import shippedJson from "../../guidance/library/shipped.generated.json" with { type: "json" };
import { BUILT_IN_SKILL, DESCRIPTION_SKILL } from "../../guidance/skills/shipped.ts";
import { DEFAULT_SETTINGS } from "../../install/settings/defaults.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { connect, type Connection, findConnection } from "../connection.ts";
import { ifUnknown } from "../infer-repo.ts";

/** What a team keeps outside its repository. Without an install, it is what Winnow ships with. */
export interface Team {
  install: { url: string; repo: string } | null;
  /** Set with `install`. */
  call?: Connection["call"];
  guidance: InstallGuidance;
  library: Library;
  memory: PromptMemory;
  secrets: string[];
}

interface Question {
  verb: SkillVerb;
  change: Pick<Change, "files">;
  /** Named by a flag, in place of the remotes. */
  repo?: string;
  /** False to ask no install. */
  install: boolean;
  /** The only remote is then the pull request's repository. */
  isPull?: boolean;
}

/** Cloudflare takes an address of 16 KB. */
const MAX_QUERY_CHARS = 12_000;
const NO_MEMORY: PromptMemory = { forReviewers: "", forJudge: "", entries: [] };

function withoutInstall(verb: SkillVerb, warnings: string[] = []): Team {
  const { minSeverity, maxFindings, agentFiles, effort, language } =
    DEFAULT_SETTINGS.repository_defaults;
  return {
    install: null,
    guidance: {
      skill: verb === "review" ? BUILT_IN_SKILL : DESCRIPTION_SKILL,
      rules: [],
      notes: [],
      profile: null,
      librarySettings: DEFAULT_SETTINGS.skills,
      policyDefaults: { minSeverity, maxFindings },
      agentFiles,
      effort,
      language,
      budgetChars: DEFAULT_SETTINGS.limits.guidance_chars,
      warnings,
    },
    library: libraryOf(LibrarySkill.array().parse(shippedJson)),
    memory: NO_MEMORY,
    secrets: [],
  };
}

function libraryAt({ call }: Connection): Library {
  async function read(name: string): Promise<LibrarySkill[]> {
    if (!getLibrarySkill.input.safeParse({ name }).success) return [];
    return (await call(getLibrarySkill, { name }).then(({ skill }) => [skill], ifUnknown)) ?? [];
  }
  return {
    list: async () =>
      (await allPages((paging) => call(listLibrary, paging))).flatMap(({ skills }) => skills),
    read: async (names) => (await Promise.all(names.map(read))).flat(),
  };
}

function pathsForQuery({ files }: Question["change"]): string[] {
  let room = MAX_QUERY_CHARS;
  return files
    .map(({ path }) => path)
    .filter((path) => (room -= new URLSearchParams({ paths: path }).toString().length + 1) >= 0);
}

async function fromInstall(
  connection: Connection,
  { repo, guidance }: { repo: string; guidance: InstallGuidance },
  { verb, change }: Question,
): Promise<Team> {
  const { url, token, call } = connection;
  const paths = pathsForQuery(change);
  const memory = verb === "review" ? (await call(getRecall, { repo, paths })).memory : NO_MEMORY;
  if (verb === "review" && paths.length < change.files.length) {
    guidance.warnings.push(`Memory was recalled for only the first ${paths.length} changed files.`);
  }
  const library = libraryAt(connection);
  return { install: { url, repo }, call, guidance, library, memory, secrets: [token] };
}

async function askInstall(remotes: string[], question: Question): Promise<Team> {
  const { verb, repo: named } = question;
  const connection = named ? connect() : findConnection();
  if (!connection) return withoutInstall(verb);
  for (const repo of named ? [named] : remotes) {
    const asking = connection.call(getInstallGuidance, { repo, verb });
    const guidance = await (named ? asking : asking.catch(ifUnknown));
    if (guidance) return fromInstall(connection, { repo, guidance }, question);
  }
  // With no remote, nothing has yet shown that the login works.
  await connection.call(getMe, {});
  return withoutInstall(verb, [
    question.isPull
      ? `${remotes.join()} is not a repository of the install, so its guidance was not used.`
      : "No remote of this checkout is a repository of the install, so its guidance was not used. " +
        "Name the repository with `--repo owner/name`.",
  ]);
}

/** An install that cannot be asked stops the run: its rules must not be dropped unnoticed. */
export async function findTeam(remotes: string[], question: Question): Promise<Team> {
  if (!question.install && question.repo) {
    const message =
      "--repo names the repository on the install, so it cannot be used with --no-install.";
    throw new Fault("invalid", message);
  }
  if (!question.install) return withoutInstall(question.verb);
  return askInstall(remotes, question).catch((cause: unknown) => {
    const message = `${messageOf(cause).replace(/\.$/, "")}. To go without the install, add --no-install.`;
    throw new Fault("upstream", message, { cause });
  });
}
