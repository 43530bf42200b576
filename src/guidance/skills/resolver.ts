import type { InstallGuidance } from "../../contract/guidance.ts";
import type { Stores } from "../revisions.ts";
import { BUILT_IN_SKILL } from "./shipped.ts";
import { readSelector, readSkill, type SkillTarget } from "./store.ts";

export interface SkillQuestion {
  repository: { id: number; name: string } | null;
  /** Who asked for the run. Null when nobody did. */
  askedById: number | null;
  /** Who wrote the pull request. */
  authorId: number | null;
}

/** The one resolver: the repository's override, the asker's own, the team default, the built-in. */
export async function resolveSkill(
  stores: Stores,
  { repository, askedById, authorId }: SkillQuestion,
): Promise<Pick<InstallGuidance, "skill" | "warnings">> {
  const tiers: { stored: SkillTarget; target: string }[] = [];
  if (repository)
    tiers.push({ stored: `repo:${repository.id}`, target: `repo:${repository.name}` });
  // An author who could choose the skill could choose one that finds nothing.
  const mayChoose = askedById !== null && askedById !== authorId;
  if (mayChoose && (await readSelector(stores.db, askedById)) === "own") {
    tiers.push({ stored: `own:${askedById}`, target: `own:${askedById}` });
  }
  tiers.push({ stored: "team", target: "team" });

  const warnings: string[] = [];
  for (const { stored, target } of tiers) {
    const current = await readSkill(stores, stored);
    if (!current || current.cleared) continue;
    const { revision, markdown } = current;
    if (markdown !== null) return { skill: { target, revision, markdown }, warnings };
    warnings.push(`Revision ${revision} of the ${target} skill is missing from R2.`);
  }
  return { skill: BUILT_IN_SKILL, warnings };
}
