import type { ReactNode } from "react";

import { getSkill } from "../../../src/contract/api/skills.ts";
import { useApi } from "../../ui/api.ts";
import { NoRepositories, useChosenRepo } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { overrideOf } from "../../ui/skill-names.ts";
import { Loaded } from "../../ui/states.tsx";
import { KeepRates } from "./keep-rates.tsx";
import type { GuidanceSearch } from "./route.ts";
import { SkillEditor } from "./skill-editor.tsx";
import { WhichSkill } from "./which-skill.tsx";

type Tier = NonNullable<GuidanceSearch["target"]>;

const TIERS: { value: Tier; label: string }[] = [
  { value: "team", label: "Team default" },
  { value: "own", label: "Your own" },
  { value: "repo", label: "Override" },
];

function OneTier({ target }: { target: string }): ReactNode {
  const skill = useApi(getSkill, { target });
  return <Loaded query={skill}>{(read) => <SkillEditor key={target} skill={read} />}</Loaded>;
}

export function ReviewSkill({ tier }: { tier: Tier }): ReactNode {
  const repo = useChosenRepo(true);
  const setSearch = useSetSearch<GuidanceSearch>();
  const target = tier === "repo" ? repo && overrideOf(repo) : tier;
  return (
    <>
      <WhichSkill repo={repo} />
      <div className="stack">
        <Segmented
          label="Skill to edit"
          options={TIERS}
          value={tier}
          onChange={(target) => setSearch({ target })}
        />
        {target ? <OneTier target={target} /> : <NoRepositories />}
      </div>
      <KeepRates />
    </>
  );
}
