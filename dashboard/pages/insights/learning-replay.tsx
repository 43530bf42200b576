import { type ReactNode, useState } from "react";

import {
  getLearningReplay,
  type LearningReplayView,
  startLearningReplay,
} from "../../../src/contract/api/backtest.ts";
import { FEWEST_FOR_A_RATE } from "../../../src/contract/api/insights.ts";
import { getSettings } from "../../../src/contract/api/settings.ts";
import type { LearningReplay as Result, ReplayTotals } from "../../../src/contract/history.ts";
import { useAction, useApi } from "../../ui/api.ts";
import { StatusBadge } from "../../ui/badge.tsx";
import { Button } from "../../ui/button.tsx";
import { FormDialog } from "../../ui/dialog.tsx";
import { TextField } from "../../ui/field.tsx";
import { formatCount, formatRate, formatUsd, plural, readUsd } from "../../ui/format.ts";
import { Markdown } from "../../ui/markdown.tsx";
import { Section } from "../../ui/page.tsx";
import { Empty, Loaded, Notice } from "../../ui/states.tsx";
import { type Column, Table } from "../../ui/table.tsx";
import { Time } from "../../ui/time.tsx";

const POLL_MS = 2000;

function shareOf({ hidden, total }: ReplayTotals["kept"]): string {
  const counts = `${formatCount(hidden)} of ${formatCount(total)}`;
  return total >= FEWEST_FOR_A_RATE ? `${counts} (${formatRate(hidden / total)})` : counts;
}

const SCORES: Column<[name: string, totals: ReplayTotals]>[] = [
  { header: "Hidden by", kind: "main", cell: ([name]) => name },
  {
    header: "Rejected findings removed",
    kind: "number",
    cell: ([, { dropped }]) => shareOf(dropped),
  },
  { header: "Kept findings lost", kind: "number", cell: ([, { kept }]) => shareOf(kept) },
];

const LEARNINGS: Column<Result["learnings"][number]>[] = [
  {
    header: "Learning that it wrote",
    kind: "main",
    cell: ({ text }) => <Markdown>{text}</Markdown>,
  },
  { header: "Ended as", cell: ({ status }) => <StatusBadge status={status} /> },
  { header: "Removed", kind: "number", cell: ({ hid }) => formatCount(hid.dropped) },
  { header: "Lost", kind: "number", cell: ({ hid }) => formatCount(hid.kept) },
];

function Outcome({ status, startedAt, result, error }: LearningReplayView): ReactNode {
  if (status === "running") {
    return (
      <Notice>
        <span role="status">
          A replay started <Time at={startedAt} />. This page follows it.
        </span>
      </Notice>
    );
  }
  if (!result) return <Notice tone="danger">The replay failed. {error}</Notice>;
  const { decisions, shortfall, learnings, secondHalf } = result;
  const scores: [string, ReplayTotals][] = [
    ["Learnings", result],
    ["The filter", result.filter],
    ["Learnings, in the second half", secondHalf],
    ["The filter, in the second half", secondHalf.filter],
  ];
  return (
    <>
      {shortfall && <Notice tone="warning">It ended early. {shortfall}</Notice>}
      <Table
        label="Scores of the replay"
        columns={SCORES}
        rows={scores}
        rowKey={([name]) => name}
      />
      {learnings.length > 0 && (
        <Table
          label="Learnings of the replay"
          columns={LEARNINGS}
          rows={learnings}
          rowKey={({ id }) => id}
        />
      )}
      <p className="muted small">
        It replayed {plural(decisions, "decided finding")} <Time at={startedAt} />.
      </p>
    </>
  );
}

function StartDialog({ repo, onClose }: { repo: string; onClose: () => void }): ReactNode {
  const mostUsd = useApi(getSettings, {}).data?.budget.run_usd;
  const [typed, setTyped] = useState("");
  const start = useAction(startLearningReplay, { inlineError: true, onSuccess: onClose });
  const budgetUsd = readUsd(typed) ?? 0;
  const isAmount = budgetUsd > 0;
  return (
    <FormDialog
      title={`Replay ${repo} with learning?`}
      submitLabel="Start the replay"
      canSubmit={isAmount}
      action={start}
      onSubmit={() => start.mutate({ repo, budgetUsd })}
      onClose={onClose}
    >
      <p>It calls a model, and stops when its budget is used. No learning is kept.</p>
      <TextField
        label="Budget in dollars"
        inputMode="decimal"
        description={mostUsd !== undefined && `At most ${formatUsd(mostUsd)}, the cap for one run.`}
        error={typed !== "" && !isAmount ? "Enter an amount, such as 2 or 0.5." : undefined}
        value={typed}
        onChange={setTyped}
        autoFocus
      />
    </FormDialog>
  );
}

export function LearningReplay({ repo }: { repo: string | undefined }): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const query = useApi(
    getLearningReplay,
    { repo: repo ?? "" },
    {
      enabled: repo !== undefined,
      poll: (data) => (data?.replay?.status === "running" ? POLL_MS : false),
    },
  );
  const start = repo && (
    <Button isDisabled={query.data?.replay?.status === "running"} onPress={() => setAsking(true)}>
      Replay with learning
    </Button>
  );
  return (
    <Section
      title="Replay with learning"
      description="The same history, while a model writes learnings from the team's reasons. Each is judged only on what came after it."
      actions={start}
    >
      {repo ? (
        <Loaded query={query}>
          {({ replay }) =>
            replay ? <Outcome {...replay} /> : <Empty title="None has been run yet" />
          }
        </Loaded>
      ) : (
        <Empty title="Choose a repository above to replay it" />
      )}
      {isAsking && repo && <StartDialog repo={repo} onClose={() => setAsking(false)} />}
    </Section>
  );
}
