import { getRouteApi } from "@tanstack/react-router";
import { Keyboard, Play } from "lucide-react";
import { type ReactNode, use, useState } from "react";

import { getPull, type PullDetail } from "../../../src/contract/api/runs.ts";
import { hasStatus, useApi } from "../../ui/api.ts";
import { Badge, type Tone } from "../../ui/badge.tsx";
import { Button, IconButton } from "../../ui/button.tsx";
import { humanize } from "../../ui/format.ts";
import { ExternalLink } from "../../ui/link.tsx";
import { Page } from "../../ui/page.tsx";
import { useSetSearch } from "../../ui/search.ts";
import { ShowKeys, useShortcuts } from "../../ui/shortcuts.ts";
import { Empty, Loaded } from "../../ui/states.tsx";
import { RunDialog } from "./run-dialog.tsx";
import { isActive, latestReview, shortSha } from "./runs.ts";
import { Workspace } from "./workspace.tsx";

const route = getRouteApi("/pulls/$owner/$name/$number");

const BUSY_POLL_MS = 1500;
const IDLE_POLL_MS = 15_000;

const STATE_TONES: Record<PullDetail["state"], Tone> = {
  open: "success",
  merged: "accent",
  closed: "neutral",
};

function isBusy({ runs, gate, findings }: PullDetail): boolean {
  const isDisputed = findings.some(({ verdicts }) =>
    verdicts.some(({ dispute }) => dispute?.state === "pending"),
  );
  return runs.some(isActive) || gate?.state === "waiting" || isDisputed;
}

function Byline({ pull }: { pull: PullDetail }): ReactNode {
  const { repo, number, state, url, author, headSha, baseRef } = pull;
  return (
    <div className="row">
      <Badge tone={STATE_TONES[state]}>{humanize(state)}</Badge>
      <ExternalLink href={url}>{`${repo}#${number}`}</ExternalLink>
      <span>
        by {author.login}, <code>{shortSha(headSha)}</code> into <code>{baseRef}</code>
      </span>
    </div>
  );
}

function Pull({ repo, number }: { repo: string; number: number }): ReactNode {
  const { run: runId } = route.useSearch();
  const setSearch = useSetSearch<{ run?: string }>();
  const showKeys = use(ShowKeys);
  const [isAsking, setAsking] = useState(false);
  // A retried run has no row until a consumer claims it.
  const [awaited, setAwaited] = useState<string>();
  function pace(pull: PullDetail | undefined): number | false {
    const isAwaiting = awaited !== undefined && !pull?.runs.some(({ id }) => id === awaited);
    if (isAwaiting || (pull && isBusy(pull))) return BUSY_POLL_MS;
    return pull ? IDLE_POLL_MS : false;
  }
  const query = useApi(getPull, { repo, number }, { poll: pace });
  const { data: pull, error } = query;

  const askRun = (): void => setAsking(true);
  function onStarted(id: string): void {
    setAwaited(id);
    setSearch({ run: id });
  }
  useShortcuts({ r: askRun });

  const reviewed = pull && latestReview(pull);
  const actions = (
    <>
      <Button icon={<Play />} onPress={askRun}>
        {pull?.runs.length ? "Run again" : "Start a run"}
      </Button>
      <IconButton label="Keyboard shortcuts" icon={<Keyboard />} onPress={showKeys} />
    </>
  );
  return (
    <Page
      title={pull?.title ?? `${repo}#${number}`}
      description={pull && <Byline pull={pull} />}
      actions={actions}
    >
      {!pull && hasStatus(error, 404) ? (
        <Empty title={awaited ? "Waiting for the run to start" : "Nothing to show"}>
          {!awaited && error.message}
        </Empty>
      ) : (
        <Loaded query={query}>
          {(loaded) => (
            <Workspace
              pull={loaded}
              runId={runId}
              reread={query.refetch}
              onStarted={onStarted}
              onRunAgain={askRun}
            />
          )}
        </Loaded>
      )}
      {isAsking && (
        <RunDialog
          pull={{ repo, number, isReviewed: !!reviewed && reviewed.headSha === pull.headSha }}
          onStarted={onStarted}
          onClose={() => setAsking(false)}
        />
      )}
    </Page>
  );
}

export function PullPage(): ReactNode {
  const { owner, name, number } = route.useParams();
  const repo = `${owner}/${name}`;
  if (/^[1-9]\d{0,9}$/.test(number)) {
    return <Pull key={`${repo}#${number}`} repo={repo} number={Number(number)} />;
  }
  return (
    <Page title={repo}>
      <Empty title="Nothing to show">“{number}” is not a pull request's number.</Empty>
    </Page>
  );
}
