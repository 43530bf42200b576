import type { DraftState } from "../../contract/api/suggestions.ts";
import type { Settings } from "../../contract/settings.ts";
import type { Account } from "../../contract/vocabulary.ts";
import type { Install } from "../../install/install.ts";
import { Fault } from "../../platform/fault.ts";
import { draftModel } from "../../spend/draft-model.ts";
import { repositoriesOf } from "./clusters.ts";
import {
  claimDraft,
  DRAFT_TIMEOUT,
  type DraftResult,
  draftStateOf,
  readDrafts,
  settleDraft,
} from "./drafts.ts";
import type { RuleSkill } from "./team-rules.ts";
import { type RuleBrief, writeRule } from "./write-rule.ts";

/** What a rule is drafted from: a cluster, or one finding that is taught. */
export interface RuleSource {
  signature: string;
  signatures: string[];
  members: (RuleBrief["findings"][number] & { repositoryId: number })[];
  skill: RuleSkill;
}

interface DraftAsk {
  aim: RuleBrief["aim"];
  settings: Settings;
  askedBy: Account;
  text?: string;
  redraft: boolean;
}

export async function cachedDraft({ db }: Install, source: RuleSource): Promise<DraftState> {
  const { signatures, members } = source;
  return draftStateOf(await readDrafts(db, signatures), signatures, repositoriesOf(members));
}

/**
 * Calls the model unless a result or a failure is cached. A missing key or a spent budget is
 * thrown and not cached: it says nothing about this rule, and may not hold for the next person.
 */
export async function draftRule(
  install: Install,
  source: RuleSource,
  ask: DraftAsk,
): Promise<void> {
  const { db, env } = install;
  const { aim, settings, askedBy, text: start } = ask;
  const { draft, draftFailure, drafting } = await cachedDraft(install, source);
  const again = ask.redraft || start !== undefined;
  if (drafting || (!again && (draft || draftFailure))) return;

  const key = { signature: source.signature, repositoryIds: repositoriesOf(source.members) };
  if (!(await claimDraft(db, key, again))) return;
  const rules = source.skill.rules;
  const brief = { aim, findings: source.members, rules, start, previous: draft?.text };
  const [first = null, ...others] = key.repositoryIds;
  let result: DraftResult | null = null;
  try {
    result = await draftModel(
      {
        env,
        settings,
        kind: "draft",
        userId: askedBy.id,
        repositoryId: others.length === 0 ? first : null,
        signal: AbortSignal.timeout(DRAFT_TIMEOUT),
      },
      (model) => writeRule(model, settings.models, brief),
    );
  } catch (error) {
    if (!(error instanceof Fault && error.code === "upstream")) throw error;
    result = { failure: error.message };
  } finally {
    await settleDraft(db, key, result);
  }
}
