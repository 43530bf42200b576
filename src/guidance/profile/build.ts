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

interface ProfileRequest extends Pick<Draft, "alongside"> {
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

/** Drafts a profile with one metered call, and saves it as a new revision. */
export async function buildProfile(
  install: Install,
  { repository, settings, askedBy, alongside }: ProfileRequest,
): Promise<{ saved: Revision; dropped: DroppedGlob[] }> {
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

  const document = `profile:${repository.id}`;
  const message = `Build from ${sha.slice(0, 7)}`;
  const draft = { markdown: writeProfile(profile), author: askedBy, message, alongside };
  // The call is paid for, so its result is kept even if someone saved meanwhile. Theirs stays in
  // the history.
  const saved = await untilUncontended(async () => {
    const [current] = await listRevisions(install.db, document, { limit: 1 });
    return appendRevision(install, document, current?.revision ?? null, draft);
  });
  return { saved, dropped };
}
