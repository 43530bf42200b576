import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { getRecall } from "../../../src/contract/api/learnings.ts";
import { useApi } from "../../ui/api.ts";
import { CopyButton } from "../../ui/copy-button.tsx";
import { Section } from "../../ui/page.tsx";
import { Bar, Stat, Stats } from "../../ui/stat.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";

function Bound({
  label,
  shown,
  limit,
}: {
  label: string;
  shown: number;
  limit: number;
}): ReactNode {
  return (
    <Stat label={label} value={`${shown} of ${limit}`}>
      <Bar label={`${label}, against the bound`} share={shown / limit} />
    </Stat>
  );
}

export function Recall({ repo }: { repo: string }): ReactNode {
  const recall = useApi(getRecall, { repo });
  const block = recall.data?.block;
  return (
    <Section
      title={`What reviewers of ${repo} recall`}
      description="The latest decisions, each kind within its own bound, exactly as the model gets them. Protected findings and those that a rule covers are left out."
      actions={block && <CopyButton text={block} />}
    >
      <Loaded query={recall}>
        {({ dropped, edited, ratedUp, isPartial }) => (
          <>
            <Stats>
              <Bound label="Dropped in the block" {...dropped} />
              <Bound label="Edited in the block" {...edited} />
              <Bound label="Rated up in the block" {...ratedUp} />
            </Stats>
            {isPartial && (
              <Notice tone="warning">
                Reviews also draw on a repository that you may not see, so the model gets more than
                this.
              </Notice>
            )}
            {block ? (
              <figure aria-label="Recall block">
                <pre>{block}</pre>
              </figure>
            ) : (
              <Empty title="Nothing to recall yet">
                Reviewers get no block until a finding is dropped, edited or rated up.
              </Empty>
            )}
            <p className="muted">
              Learnings and past verdicts depend on the changed files. Preview them under{" "}
              <Link to="/guidance" search={{ repo, tab: "preview" }}>
                Guidance
              </Link>
              .
            </p>
          </>
        )}
      </Loaded>
    </Section>
  );
}
