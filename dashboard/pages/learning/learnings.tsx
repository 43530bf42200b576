import { Brain, Plus, X } from "lucide-react";
import { type ReactNode, useState } from "react";

import { type LearningView, listLearnings } from "../../../src/contract/api/learnings.ts";
import { consolidateOutcomes } from "../../../src/contract/api/outcomes.ts";
import { LearningSource, LearningStatus } from "../../../src/contract/learning.ts";
import { useAction, usePaged } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { plural } from "../../ui/format.ts";
import { Card, Section } from "../../ui/page.tsx";
import { useChosenRepo } from "../../ui/repo-picker.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { optionsOf, Select } from "../../ui/select.tsx";
import { Empty, Paged } from "../../ui/states.tsx";
import { LearningControls } from "./learning-controls.tsx";
import { LearningForm } from "./learning-form.tsx";
import { LearningSummary, SOURCES } from "./learning-summary.tsx";
import type { LearningSearch } from "./route.ts";

import styles from "../../ui/entry.module.css";

const STATUSES = [{ value: undefined, label: "Any status" }, ...optionsOf(LearningStatus.options)];
const ORIGINS = [
  { value: undefined, label: "Any source" },
  ...LearningSource.options.map((value) => ({ value, label: SOURCES[value] })),
];

function Consolidate({ repo }: { repo: string | undefined }): ReactNode {
  const consolidate = useAction(consolidateOutcomes, {
    success: ({ outcomes, created }) =>
      `Weighed ${plural(outcomes, "outcome")}: ${created > 0 ? plural(created, "new learning") : "nothing new"}.`,
  });
  return (
    <Button isPending={consolidate.isPending} onPress={() => consolidate.mutate({ repo })}>
      Consolidate now
    </Button>
  );
}

function Filters({ repo, id, status, origin }: LearningSearch): ReactNode {
  const setSearch = useSetSearch<LearningSearch>();
  if (id) {
    return (
      <Button icon={<X />} onPress={() => setSearch({ id: undefined })}>
        Show all learnings
      </Button>
    );
  }
  return (
    <>
      <Select
        label="Status"
        hideLabel
        options={STATUSES}
        value={status}
        onChange={(status) => setSearch({ status })}
      />
      <Select
        label="Source"
        hideLabel
        options={ORIGINS}
        value={origin}
        onChange={(origin) => setSearch({ origin })}
      />
      {origin === "outcome_aggregate" && <Consolidate repo={repo} />}
    </>
  );
}

function NoLearnings({ id, status, origin }: LearningSearch): ReactNode {
  if (id) return <Empty title={`${id} was deleted, or is not yours to see`} />;
  if (status ?? origin) return <Empty title="No learning fits these filters" />;
  return (
    <Empty title="No learnings yet" icon={<Brain />}>
      They come from the reasons that your team gives for rejecting findings. You can also add one
      here, or comment <code>/remember</code> and a sentence on a pull request.
    </Empty>
  );
}

export function Learnings(search: LearningSearch): ReactNode {
  const { repo, id, status, origin } = search;
  const filters = id ? { id } : { status, source: origin };
  const list = usePaged(listLearnings, { repo, ...filters, limit: 50 }, (page) => page.learnings);
  // Kept here and not in the row, which goes if someone changes the learning meanwhile.
  const [form, setForm] = useState<{ repo: string; learning?: LearningView }>();
  const chosen = useChosenRepo(true);
  const actions = (
    <>
      <Filters {...search} />
      {chosen && (
        <Button variant="primary" icon={<Plus />} onPress={() => setForm({ repo: chosen })}>
          New learning
        </Button>
      )}
    </>
  );
  function entry(learning: LearningView): ReactNode {
    const home = repo ?? learning.repo ?? learning.learnedIn[0] ?? chosen;
    return (
      <article key={learning.id} className={styles.entry} aria-label={learning.id}>
        <LearningSummary learning={learning} namesRepo={repo === undefined} />
        {home && (
          <LearningControls
            repo={home}
            learning={learning}
            onEdit={() => setForm({ repo: home, learning })}
          />
        )}
      </article>
    );
  }
  return (
    <Section
      title="Learnings"
      description="Short claims that reviews check. They expire unless confirmed, and never hide a security or critical finding."
      actions={actions}
    >
      <Paged list={list} empty={<NoLearnings {...search} />}>
        {(learnings) => <Card flush>{learnings.map(entry)}</Card>}
      </Paged>
      {form && <LearningForm {...form} onClose={() => setForm(undefined)} />}
    </Section>
  );
}
