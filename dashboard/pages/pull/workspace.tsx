import { useQueryClient } from "@tanstack/react-query";
import { CircleCheck, Play } from "lucide-react";
import type { ReactNode } from "react";

import { exportSarif } from "../../../src/contract/api/findings.ts";
import type { PullDetail } from "../../../src/contract/api/runs.ts";
import { pathTo } from "../../../src/contract/client.ts";
import { SESSION_KEY } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { formatRate } from "../../ui/format.ts";
import { Empty, Loading, Notice } from "../../ui/states.tsx";
import { Findings } from "./findings.tsx";
import { Gate } from "./gate.tsx";
import { useHeadDiff } from "./head-diff.ts";
import { PostBar } from "./post-bar.tsx";
import { RunList } from "./run-list.tsx";
import { RunNotices } from "./run-notices.tsx";
import { RunSummary } from "./run-summary.tsx";
import { isActive, latestReview, shownRun } from "./runs.ts";
import { useSteady } from "./steady.ts";

import styles from "./pull.module.css";

interface Props {
  pull: PullDetail;
  runId: string | undefined;
  reread: () => unknown;
  onStarted: (runId: string) => void;
  onRunAgain: () => void;
}

/** Only a complete review, with no setback or run after it, may say that it found nothing. */
function isClean(pull: PullDetail): boolean {
  const last = pull.runs.find(({ verb, status }) => verb === "review" && status !== "skipped");
  const hasEnded = last?.status === "posted" || last?.status === "staged";
  return hasEnded && !last.shortfall && last.headSha === pull.headSha && pull.findings.length === 0;
}

function Agreement({ pull }: { pull: PullDetail }): ReactNode {
  const { confirmedShare, findings } = pull;
  if (findings.length === 0) return null;
  return (
    <section aria-label="Agreement" className="stack tight">
      <div className="row spread">
        <h2>Agreement</h2>
        {confirmedShare !== null && <strong>{formatRate(confirmedShare)} confirmed</strong>}
      </div>
      <p className="muted small">
        {confirmedShare === null
          ? "Run again with another effort or model to see which findings are raised twice."
          : "The share of the last reviewed commit's findings that another skill, model or effort raised too."}
      </p>
    </section>
  );
}

export function Workspace({ pull: read, runId, reread, onStarted, onRunAgain }: Props): ReactNode {
  const queries = useQueryClient();
  const diff = useHeadDiff(read);
  const steady = useSteady(read, diff);
  if (!steady) return <Loading />;

  const { pull } = steady;
  const { repo, number, runs, findings } = pull;
  const run = shownRun(pull, runId);
  const rereadDiff = (): void => void diff.refetch();
  function onRefused(): void {
    reread();
    rereadDiff();
    // The session says whether this is a dry run.
    void queries.invalidateQueries({ queryKey: SESSION_KEY });
  }

  return (
    <div className={styles.workspace}>
      <div className="stack">
        <RunNotices pull={pull} shown={run} onStarted={onStarted} onRunAgain={onRunAgain} />
        {run && <RunSummary key={run.id} run={run} />}
        {!latestReview(pull) && !runs.some((each) => isActive(each) || each.canRetry) && (
          <Empty
            title="Not reviewed yet"
            action={
              <Button icon={<Play />} onPress={onRunAgain}>
                Start a review
              </Button>
            }
          >
            A draft, a skip label or an untrusted author holds a review back until someone asks.
          </Empty>
        )}
        {isClean(pull) && (
          <Empty title="No findings" icon={<CircleCheck />}>
            The review finished, raised nothing and hid nothing.
          </Empty>
        )}
        {diff.error && (
          <Notice
            tone="warning"
            action={
              <Button size="small" isPending={diff.isFetching} onPress={rereadDiff}>
                Try again
              </Button>
            }
          >
            The diff could not be read, so each finding shows only the code that it quoted.{" "}
            {diff.error.message}
          </Notice>
        )}
        {findings.length > 0 && <Findings {...steady} run={run} />}
        {run && <PostBar pull={pull} run={run} diff={steady.diff} onRefused={onRefused} />}
      </div>
      <aside className={styles.aside} aria-label="Gate and runs" aria-busy={diff.isLoading}>
        <Gate pull={pull} />
        <RunList pull={pull} shown={run} />
        <Agreement pull={pull} />
        {findings.length > 0 && (
          <a
            href={pathTo(exportSarif, { repo, number })}
            download={`pull-${number}.sarif`}
            className="small"
          >
            Download as SARIF
          </a>
        )}
      </aside>
    </div>
  );
}
