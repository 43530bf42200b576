const OVERRIDE = "repo:";

export function overriddenRepo(target: string): string | undefined {
  return target.startsWith(OVERRIDE) ? target.slice(OVERRIDE.length) : undefined;
}

export function overrideOf(repo: string): string {
  return OVERRIDE + repo;
}

/** A target as the API spells it, in words. */
export function skillName(target: string): string {
  const repo = overriddenRepo(target);
  if (repo) return `Override of ${repo}`;
  if (target.startsWith("own")) return "Your own";
  return target === "team" ? "Team default" : "Built-in";
}
