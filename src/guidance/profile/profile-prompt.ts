import type { Profile } from "../../contract/guidance.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import type { PathSet } from "../../platform/text/path-matcher.ts";
import { someOf } from "../some-of.ts";

const MAX_PATHS_WALKED = 12;

export type TouchedPath = Profile["critical_paths"][number] & { paths: string[] };

export function touchedPaths(profile: Profile, changed: PathSet): TouchedPath[] {
  return profile.critical_paths
    .map((critical) => ({ ...critical, paths: changed.matching([critical.glob]) }))
    .filter(({ paths }) => paths.length > 0);
}

function bullets(items: readonly string[]): string {
  return items.map((item) => `- ${item}`).join("\n");
}

function titled(title: string, body: string): string {
  return body && `${title}\n\n${body}`;
}

export function profilePrompt(profile: Profile, touched: readonly TouchedPath[]): string {
  // Changed paths are the author's text, so they stay out of this, the team's part of the prompt.
  const walks = touched
    .slice(0, MAX_PATHS_WALKED)
    .map(({ glob, why, checks }) =>
      [`#### ${codeSpan(glob)}`, why, bullets(checks)].filter(Boolean).join("\n"),
    );
  const parts = [
    profile.summary,
    titled(
      "### Critical paths that this change touches\n\nWalk each check against the changed files " +
        "on its path. A finding that concerns one names its glob as the critical path.",
      walks.join("\n\n"),
    ),
    titled("### Rules of the profile", bullets(profile.review_rules)),
    titled(
      "### Do not flag, unless it is a security or critical fault",
      bullets(profile.do_not_flag),
    ),
  ];
  return titled("## Repository profile", parts.filter(Boolean).join("\n\n"));
}

export function riskBanners(profile: Profile, changed: PathSet): string[] {
  const byLabel = Map.groupBy(profile.risk_paths, ({ label }) => label);
  return [...byLabel].flatMap(([label, risks]) => {
    const paths = changed.matching(risks.map(({ glob }) => glob));
    if (paths.length === 0) return [];
    return [
      `This change touches the risk path ${codeSpan(label)}: ${someOf(paths.map(codeSpan))}.`,
    ];
  });
}
