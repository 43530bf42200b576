import * as api from "../../contract/api/profile.ts";
import type { Profile } from "../../contract/guidance.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import type { Repository } from "../../install/repositories/store.ts";
import { Fault } from "../../platform/fault.ts";
import { cleanText } from "../../platform/text/lines.ts";
import * as job from "../profile/build.ts";
import { readProfile } from "../profile/document.ts";
import { globChecker } from "../profile/validate.ts";
import { type Draft, readRevision, type Revision, saveEdit } from "../revisions.ts";
import { compareRevision, historyOf, requireRevision, summaryOf } from "./history.ts";

async function documentOf(context: Context, repo: string): Promise<string> {
  return `profile:${(await context.repository(repo)).id}`;
}

/** A profile stays readable while GitHub is down, so a failure here is an unknown, not an error. */
async function stalePaths(
  { install }: Context,
  repository: Repository,
  profile: Profile,
): Promise<api.RepositoryProfile["stale"]> {
  try {
    const { code } = await job.profiledCode(install.github.repository(repository));
    const { paths, truncated } = await code.listFiles();
    if (truncated) return null;
    const problemOf = globChecker(paths);
    const globs = [...profile.critical_paths, ...profile.risk_paths].map(({ glob }) => glob);
    return [...new Set(globs)].flatMap((glob) => {
      const reason = problemOf(glob);
      return reason ? [{ glob, reason }] : [];
    });
  } catch (error) {
    if (!(error instanceof Fault)) throw error;
    install.log.error("profile.tree_unreadable", error, { repository: repository.id });
    return null;
  }
}

function storedView(current: Revision | null): Omit<api.RepositoryProfile, "stale"> {
  return {
    profile: current?.markdown ? readProfile(current.markdown) : null,
    markdown: current?.markdown ?? null,
    revision: current?.revision ?? null,
    saved: current && summaryOf(current),
  };
}

async function checkedView(
  context: Context,
  repository: Repository,
  current: Revision | null,
): Promise<api.RepositoryProfile> {
  const view = storedView(current);
  return {
    ...view,
    stale: view.profile ? await stalePaths(context, repository, view.profile) : [],
  };
}

function audited({ audit }: Context, repository: Repository): Draft["alongside"] {
  return (revision) => [
    audit({
      action: "profile.save",
      subject: repository.name,
      repositoryId: repository.id,
      before: revision > 1 ? { revision: revision - 1 } : null,
      after: { revision },
    }),
  ];
}

async function save(
  context: Context,
  input: { repo: string; revision: number | null },
  content: Pick<Draft, "markdown" | "message">,
): Promise<api.RepositoryProfile> {
  // Refused now if it does not parse, because every review will parse it.
  if (content.markdown !== null) readProfile(content.markdown);
  const repository = await context.repository(input.repo);
  const draft = {
    ...content,
    author: context.actor.account,
    alongside: audited(context, repository),
  };
  const document = await documentOf(context, input.repo);
  const saved = await saveEdit(context.install, document, input.revision, draft);
  return checkedView(context, repository, saved);
}

export const getProfile = operation(
  api.getProfile,
  { scope: "read" },
  async ({ repo }, context) => {
    const current = await readRevision(context.install, await documentOf(context, repo));
    return checkedView(context, await context.repository(repo), current);
  },
);

export const buildProfile = operation(
  api.buildProfile,
  { scope: "repos:write" },
  async (input, context) => {
    const { install, settings, actor } = context;
    const repository = await context.repository(input.repo);
    const document = await documentOf(context, input.repo);
    const built = await job.buildProfile(install, { repository, settings, askedBy: actor.account });
    if (!input.save) {
      const current = await readRevision(install, document);
      return { ...(await checkedView(context, repository, current)), ...built };
    }
    const saved = await job.saveBuiltProfile(install, document, {
      ...built.draft,
      author: actor.account,
      alongside: audited(context, repository),
    });
    return { ...storedView(saved), stale: [], ...built };
  },
);

export const saveProfile = operation(
  api.saveProfile,
  { scope: "repos:write" },
  (input, context) => {
    const markdown = input.markdown && cleanText(input.markdown);
    return save(context, input, {
      markdown,
      message: input.message || (markdown ? "Edit" : "Clear"),
    });
  },
);

export const restoreProfileRevision = operation(
  api.restoreProfileRevision,
  { scope: "repos:write" },
  async (input, context) => {
    const document = await documentOf(context, input.repo);
    const { markdown } = await requireRevision(context, document, input.restore);
    return save(context, input, { markdown, message: `Restore revision ${input.restore}` });
  },
);

export const listProfileRevisions = operation(
  api.listProfileRevisions,
  { scope: "read" },
  async (input, context) => historyOf(context, await documentOf(context, input.repo), input),
);

export const getProfileRevision = operation(
  api.getProfileRevision,
  { scope: "read" },
  async (input, context) => compareRevision(context, await documentOf(context, input.repo), input),
);
