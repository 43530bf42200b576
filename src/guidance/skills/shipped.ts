import teamDefault from "../../../skills/global-review.md";
import descriptionContract from "../../../skills/pr-description/description-contract.md";
import description from "../../../skills/pr-description/SKILL.md";
import review from "../../../skills/pr-review/SKILL.md";
import type { InstallGuidance } from "../../contract/guidance.ts";
import { splitFrontmatter } from "../formats/frontmatter.ts";
import { tidy } from "../outline.ts";

function bodyOf(skill: string): string {
  return splitFrontmatter(tidy(skill))?.body.trim() ?? skill;
}

export const SHIPPED_TEAM_DEFAULT: string = teamDefault;

export const BUILT_IN_SKILL: InstallGuidance["skill"] = {
  target: "built-in",
  revision: null,
  markdown: bodyOf(review),
};

export const DESCRIPTION_SKILL: InstallGuidance["skill"] = {
  target: "description",
  revision: null,
  markdown: `${bodyOf(description)}\n\n${tidy(descriptionContract)}`,
};
