import type { Destination } from "../../../contract/api/suggestions.ts";
import { hasOverride } from "../../../guidance/skills/store.ts";
import type { Context } from "../../../install/operations/context.ts";
import type { Repository } from "../../../install/repositories/store.ts";
import { loadRepositorySettings } from "../../../install/settings/store.ts";
import type { RuleSkill } from "../team-rules.ts";

/** Why what a repository taught is normally kept from some others. Null if it is not. */
async function restrictionOn(
  { db, settings }: Context,
  { id, name, isPrivate, removedAt }: Repository,
): Promise<string | null> {
  if (isPrivate) return `${name}, which is private`;
  if (removedAt !== null) return `${name}, which is no longer installed and may be private`;
  const { shareMemory } = await loadRepositorySettings(db, settings, id);
  return shareMemory ? null : `${name}, which does not share its memory`;
}

/** Where a rule with evidence from `sources` would go, and what its author must know first. */
type DestinationFinder = (skill: RuleSkill, sources: readonly Repository[]) => Promise<Destination>;

/** Reads each repository's settings once, however many rules it is asked about. */
export function destinationFinder(context: Context): DestinationFinder {
  const known = new Map<number, Promise<string | null>>();
  function restrictionOf(source: Repository): Promise<string | null> {
    const restriction = known.get(source.id) ?? restrictionOn(context, source);
    known.set(source.id, restriction);
    return restriction;
  }

  return async (skill, sources) => {
    const owner = sources.find(({ id }) => id === skill.overrideOf);
    if (owner) {
      return {
        target: `repo:${owner.name}`,
        skillName: `Override of ${owner.name}`,
        warning: null,
        notReached: [],
      };
    }
    const restricted = (await Promise.all(sources.map(restrictionOf))).filter(Boolean);
    const ownSkills = await Promise.all(sources.map(({ id }) => hasOverride(context.db, id)));
    const warning =
      `The evidence comes from ${restricted.join(", and ")}. The rule goes to the team default, ` +
      "so every repository will see it, and a review of a public one may quote it.";
    return {
      target: "team",
      skillName: "Team default",
      warning: restricted.length > 0 ? warning : null,
      notReached: sources.filter((_, index) => ownSkills[index]).map(({ name }) => name),
    };
  };
}
