import type { Settings } from "../../contract/settings.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { RepositoryClient } from "../../github/app.ts";
import { branchTip, defaultBranch } from "../../github/branches.ts";
import { recentChanges } from "../../github/churn.ts";
import { githubCode } from "../../github/code-source.ts";
import type { Install } from "../../install/install.ts";
import type { Repository } from "../../install/repositories/store.ts";
import type { CodeSource } from "../../platform/code/source.ts";
import { untilUncontended } from "../../platform/contention.ts";
import { draftModel } from "../../spend/draft-model.ts";
import { appendRevision, type Draft, listRevisions, type Revision } from "../revisions.ts";
import { writeProfile } from "./document.ts";
import { draftProfile } from "./draft.ts";
import { collectSignals } from "./signals.ts";
import { type DroppedGlob, validateProfile } from "./validate.ts";

interface ProfileRequest {
  repository: Repository;
  settings: Settings;
  askedBy: Account;
}

/** The tip of the default branch, which is what a profile describes. */
export async function profiledCode(
  client: RepositoryClient,
): Promise<{ sha: string; code: CodeSource }> {
  const sha = await branchTip(client, await defaultBranch(client));
  return { sha, code: githubCode(client, sha) };
}

/** Drafts a profile with one metered call. It saves nothing. */
export async function buildProfile(
  install: Install,
  { repository, settings, askedBy }: ProfileRequest,
): Promise<{ draft: { markdown: string; message: string }; dropped: DroppedGlob[] }> {
  const client = install.github.repository(repository);
  const { sha, code } = await profiledCode(client);
  const signals = await collectSignals(code, await recentChanges(client, sha));
  const drafted = await draftModel(
    {
      env: install.env,
      settings,
      kind: "profile",
      userId: askedBy.id,
      repositoryId: repository.id,
    },
    (model) => draftProfile(model, settings.models, repository.name, signals),
  );
  const { profile, dropped } = validateProfile(drafted, (await code.listFiles()).paths);

  const message = `Build from ${sha.slice(0, 7)}`;
  return { draft: { markdown: writeProfile(profile), message }, dropped };
}

/** The call is paid for, so this saves even if someone did meanwhile. Theirs stays in the history. */
export function saveBuiltProfile(
  install: Install,
  document: string,
  draft: Draft,
): Promise<Revision> {
  return untilUncontended(async () => {
    const [current] = await listRevisions(install.db, document, { limit: 1 });
    return appendRevision(install, document, current?.revision ?? null, draft);
  });
}
