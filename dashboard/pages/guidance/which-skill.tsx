import type { ReactNode } from "react";

import {
  getSkillSelector,
  resolveSkill,
  setSkillSelector,
} from "../../../src/contract/api/skills.ts";
import type { SkillSelector, SkillUsed } from "../../../src/contract/guidance.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { Card } from "../../ui/page.tsx";
import { overriddenRepo, skillName } from "../../ui/skill-names.ts";
import { Loaded } from "../../ui/states.tsx";
import { Switch } from "../../ui/toggles.tsx";

function Used({ when, skill }: { when: string; skill: SkillUsed }): ReactNode {
  return (
    <p>
      <span className="muted">{when}:</span> <strong>{skillName(skill.target)}</strong>
      {skill.revision !== null && <span className="muted">, revision {skill.revision}</span>}
    </p>
  );
}

function selectorNote(selector: SkillSelector, { target }: SkillUsed): string {
  if (selector === "team" || target.startsWith("own"))
    return "Never on a pull request that you wrote.";
  return overriddenRepo(target)
    ? "Here the repository's override comes first."
    : "You have none yet. Write it under “Your own”.";
}

function Selector({ applied }: { applied: SkillUsed }): ReactNode {
  const selection = useApi(getSkillSelector, {});
  const select = useAction(setSkillSelector);
  return (
    <Loaded query={selection}>
      {({ selector }) => (
        <div>
          <Switch
            isSelected={(select.isPending ? select.variables.selector : selector) === "own"}
            onChange={(isOwn) => select.mutate({ selector: isOwn ? "own" : "team" })}
          >
            Use my own skill for the reviews that I ask for
          </Switch>
          <p className="muted small">{selectorNote(selector, applied)}</p>
        </div>
      )}
    </Loaded>
  );
}

export function WhichSkill({ repo }: { repo: string | undefined }): ReactNode {
  const resolved = useApi(resolveSkill, { repo }, { keepPrevious: true });
  return (
    <section aria-label="Which skill applies">
      <Card>
        <Loaded query={resolved}>
          {({ automatic, whenYouAsk }) => (
            <div className="row spread">
              <div className="stack tight">
                <Used when={repo ? `Reviews of ${repo}` : "Reviews"} skill={automatic} />
                <Used when="When you ask for one" skill={whenYouAsk} />
              </div>
              <Selector applied={whenYouAsk} />
            </div>
          )}
        </Loaded>
      </Card>
    </section>
  );
}
