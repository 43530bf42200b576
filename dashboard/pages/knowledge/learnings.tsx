import { Brain, Plus } from "lucide-react";
import { type ReactNode, useState } from "react";

import { listLearnings } from "../../../src/contract/api/learnings.ts";
import { LearningStatus } from "../../../src/contract/learning.ts";
import { usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { Card, Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { optionsOf, Select } from "../../ui/select.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { LearningControls } from "./learning-controls.tsx";
import { LearningForm } from "./learning-form.tsx";
import { LearningSummary } from "./learning-summary.tsx";
import type { KnowledgeSearch } from "./route.ts";

import styles from "./knowledge.module.css";

const STATUSES = [{ value: undefined, label: "Any status" }, ...optionsOf(LearningStatus.options)];

export function Learnings({ repo, status }: { repo: string; status?: LearningStatus }): ReactNode {
  const setSearch = useSetSearch<KnowledgeSearch>();
  const list = usePaged(listLearnings, { repo, status, limit: 50 }, (page) => page.learnings);
  const [isAdding, setAdding] = useState(false);
  const actions = (
    <>
      <Select
        label="Status"
        hideLabel
        options={STATUSES}
        value={status}
        onChange={(status) => setSearch({ status })}
      />
      <Button variant="primary" icon={<Plus />} onPress={() => setAdding(true)}>
        New learning
      </Button>
    </>
  );
  const empty = status ? (
    <Empty title="No learning has this status" />
  ) : (
    <Empty title="No learnings yet" icon={<Brain />}>
      Add one here, or comment <code>/remember</code> and a sentence on a pull request.
    </Empty>
  );
  return (
    <Section
      title="Learnings"
      description="Short claims that reviews check. They expire unless confirmed, and never hide a security or critical finding."
      actions={actions}
    >
      <Paged list={list} empty={empty}>
        {(learnings) => (
          <Card flush>
            {learnings.map((learning) => (
              <article key={learning.id} className={styles.entry} aria-label={learning.id}>
                <LearningSummary learning={learning} />
                <LearningControls repo={repo} learning={learning} />
              </article>
            ))}
          </Card>
        )}
      </Paged>
      {isAdding && <LearningForm repo={repo} onClose={() => setAdding(false)} />}
    </Section>
  );
}
