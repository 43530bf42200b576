const OVERRIDE = "repo:";

export function overriddenRepo(target: string): string | undefined {
  return target.startsWith(OVERRIDE) ? target.slice(OVERRIDE.length) : undefined;
}

export function overrideOf(repo: string): string {
  return OVERRIDE + repo;
}

/** A target as the API spells it, in words. */
export function skillName(target: string, ownName = "Your own"): string {
  const repo = overriddenRepo(target);
  if (repo) return `Override of ${repo}`;
  if (target.startsWith("own")) return ownName;
  return target === "team" ? "Team default" : "Built-in";
}

/** For a run or the audit log, where an own skill may be someone else's. */
export function recordedSkillName(target: string): string {
  return skillName(target, "Personal skill");
}
