import { getRouteApi } from "@tanstack/react-router";
import { lazy, type ReactNode, Suspense, useEffect, useRef } from "react";
import type { z } from "zod";

import { listRuns, type RunView } from "../../../src/contract/api/runs.ts";
import { type PagedList, queryClient, usePaged } from "../../ui/api.ts";
import { Section } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { Segmented } from "../../ui/segmented.tsx";
import { optionsOf, Select } from "../../ui/select.tsx";
import { useMe } from "../../ui/session.ts";
import { Empty, Failed, Loading, Paged } from "../../ui/states.tsx";
import { useStepKeys } from "../../ui/step-keys.ts";
import { EndedStatus } from "./route.ts";
import { ActiveTable, EndedTable, WaitingTable } from "./run-tables.tsx";
import { FailedRuns, Outages } from "./setbacks.tsx";

const AlsoWaiting = lazy(async () => ({
  default: (await import("./also-waiting.tsx")).AlsoWaiting,
}));

const route = getRouteApi("/");

const POLL_MS = { busy: 2000, idle: 5000 };
const WHOSE = [
  { value: undefined, label: "Everyone's" },
  { value: true as const, label: "Mine" },
];
const ENDINGS = [{ value: undefined, label: "Any ending" }, ...optionsOf(EndedStatus.options)];

function useRuns(input: z.input<typeof listRuns.input>): PagedList<RunView> {
  // A short run can start and end between two reads, so every list is read again.
  const poll = (runs: RunView[] | undefined): number =>
    input.group === "active" && runs?.length ? POLL_MS.busy : POLL_MS.idle;
  return usePaged(listRuns, { ...input, limit: 20 }, ({ runs }) => runs, {
    poll,
    keepPrevious: true,
  });
}

/** A run that leaves the running list has joined another, which is read less often. */
function useRefreshWhenOneEnds(active: RunView[] | undefined): void {
  const before = useRef(active);
  useEffect(() => {
    const hasEnded = before.current?.some(({ id }) => !active?.some((run) => run.id === id));
    before.current = active;
    if (hasEnded) void queryClient.invalidateQueries({ queryKey: [listRuns.path] });
  }, [active]);
}

function Waiting({ list }: { list: PagedList<RunView> }): ReactNode {
  const { repo, mine } = route.useSearch();
  const setSearch = useSetSearch<{ mine: true }>();
  const description = useMe().dryRun
    ? "Staged runs. In a dry run, posting one sends nothing to GitHub, but what you keep and drop still teaches the reviewer."
    : "Staged runs, which reach GitHub once someone posts them.";
  const empty = (
    <p className="muted">{mine ? "Nothing of yours is waiting." : "Nothing is waiting."}</p>
  );
  return (
    <Section
      title="Waiting"
      description={description}
      actions={
        <Segmented
          label="Whose"
          options={WHOSE}
          value={mine}
          onChange={(mine) => setSearch({ mine })}
        />
      }
    >
      <Paged list={list} empty={empty}>
        {(runs) => <WaitingTable runs={runs} />}
      </Paged>
      <Suspense>
        <AlsoWaiting repo={repo} />
      </Suspense>
    </Section>
  );
}

function Ended({ list }: { list: PagedList<RunView> }): ReactNode {
  const { status } = route.useSearch();
  const setSearch = useSetSearch<{ status: typeof status }>();
  const picker = (
    <Select
      label="Ending"
      hideLabel
      options={ENDINGS}
      value={status}
      onChange={(status) => setSearch({ status })}
    />
  );
  const hasDry = list.data?.some(({ isDry }) => isDry);
  return (
    <Section
      title="Ended"
      description={
        hasDry &&
        "A dry run was reviewed and paid for, but nothing was sent to GitHub. Open it to read its findings."
      }
      actions={picker}
    >
      <Paged
        list={list}
        empty={<Empty title={status ? `No run ended as ${status}` : "No run has ended yet"} />}
      >
        {(runs) => <EndedTable runs={runs} />}
      </Paged>
    </Section>
  );
}

/** `empty` stands in for all three lists until there has been a run. */
export function RunLists({ empty }: { empty: ReactNode }): ReactNode {
  const { repo, mine, status } = route.useSearch();
  const waiting = useRuns({ repo, group: "waiting", mine });
  const active = useRuns({ repo, group: "active" });
  const ended = useRuns({ repo, group: "ended", status });
  const failed = useRuns({ repo, group: "failed" });
  useRefreshWhenOneEnds(active.data);
  useStepKeys();

  const lists = [waiting, active, ended];
  if (lists.some(({ data }) => data === undefined)) {
    const error = lists.find((list) => list.error)?.error;
    const retry = (): unknown => lists.map((list) => list.refetch());
    return error ? <Failed error={error} onRetry={retry} /> : <Loading />;
  }
  if (!mine && !status && lists.every(({ data }) => data?.length === 0)) return empty;
  return (
    <>
      <Outages active={active} />
      <FailedRuns repo={repo} failed={failed} />
      <Waiting list={waiting} />
      <Section title="Running">
        <Paged list={active} empty={<p className="muted">Nothing is running.</p>}>
          {(runs) => <ActiveTable runs={runs} />}
        </Paged>
      </Section>
      <Ended list={ended} />
    </>
  );
}
