import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { retryRun } from "../../../src/contract/api/recovery.ts";
import type { PullDetail, RunDetail } from "../../../src/contract/api/runs.ts";
import { Verb } from "../../../src/contract/vocabulary.ts";
import { useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { OutageNotice } from "../../ui/outage.tsx";
import { Notice } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { isActive, latestReview, shortSha } from "./runs.ts";

interface Props {
  pull: PullDetail;
  shown: RunDetail | undefined;
  onStarted: (runId: string) => void;
  onRunAgain: () => void;
}

function nounOf({ verb }: RunDetail): string {
  return { review: "review", describe: "description", ask: "question" }[verb];
}

function Setback({ run, onStarted }: Pick<Props, "onStarted"> & { run: RunDetail }): ReactNode {
  const retry = useAction(retryRun, { onSuccess: ({ runId }) => onStarted(runId) });
  const what = run.status === "refused" ? "was refused" : "failed";
  const button = run.canRetry && (
    <Button
      size="small"
      isPending={retry.isPending}
      onPress={() => retry.mutate({ runId: run.id })}
    >
      {run.output ? "Retry the post" : "Retry"}
    </Button>
  );
  return (
    <Notice tone="danger" action={button}>
      <strong>
        The {nounOf(run)} {run.output ? "could not be posted" : what}.
      </strong>
      <Markdown>{run.reason ?? ""}</Markdown>
      {!run.canRetry && <p>A later run took its place.</p>}
    </Notice>
  );
}

/** All that keeps the page from reading as a finished, clean review, whichever run is shown. */
export function RunNotices({ pull, shown, onStarted, onRunAgain }: Props): ReactNode {
  const latest = Verb.options.map((verb) =>
    pull.runs.find((run) => run.verb === verb && (run.status !== "skipped" || run.output)),
  );
  const noteworthy = pull.runs.filter(
    (run) => run === shown || latest.includes(run) || isActive(run),
  );
  const reviewed = latestReview(pull)?.headSha;
  const isBehind = pull.state === "open" && reviewed && reviewed !== pull.headSha;
  const runAgain = (
    <Button size="small" onPress={onRunAgain}>
      Run again
    </Button>
  );

  function noticeOf(run: RunDetail): ReactNode {
    const { id, status, shortfall } = run;
    if (status === "failed" || status === "refused") {
      return <Setback key={id} run={run} onStarted={onStarted} />;
    }
    if (run.outage) {
      return <OutageNotice key={id} outage={run.outage} waiting={`A ${nounOf(run)} waits`} />;
    }
    if (isActive(run)) {
      return (
        <Notice key={id}>
          <span role="status">
            A {nounOf(run)} is {status}. This page follows it.
          </span>
        </Notice>
      );
    }
    if (shortfall !== null) {
      return (
        <Notice key={id} tone="warning" action={runAgain}>
          <strong>The {nounOf(run)} is partial.</strong>
          <Markdown>{shortfall}</Markdown>
        </Notice>
      );
    }
    return (
      status === "staged" &&
      run !== shown && (
        <Notice key={id}>
          The latest {nounOf(run)} waits to be posted.{" "}
          <Link to="." search={{ run: id }}>
            Show it
          </Link>
        </Notice>
      )
    );
  }

  return (
    <>
      {pull.paused && pull.state === "open" && (
        <Notice tone="warning">
          <strong>Reviews are paused.</strong> {pull.paused.by.login} paused them{" "}
          <Time at={pull.paused.at} />. Comment <code>/resume</code> on the pull request to have
          what was missed reviewed.
        </Notice>
      )}
      {noteworthy.map(noticeOf)}
      {isBehind && pull.gate?.state !== "passed" && !pull.runs.some(isActive) && (
        <Notice tone="warning" action={runAgain}>
          The head has moved to <code>{shortSha(pull.headSha)}</code> since the last review, which
          read <code>{shortSha(reviewed)}</code>.
        </Notice>
      )}
    </>
  );
}
