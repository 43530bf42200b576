import { Fragment, type ReactNode } from "react";

import type { LearningView } from "../../../src/contract/api/learnings.ts";
import type { LearningSource } from "../../../src/contract/learning.ts";
import { Badge, StatusBadge } from "../../ui/badge.tsx";
import { humanize, plural } from "../../ui/format.ts";
import { PullLink } from "../../ui/link.tsx";
import { Markdown } from "../../ui/markdown.tsx";
import { Time } from "../../ui/time.tsx";
import { LearningRecord } from "./learning-record.tsx";

const LEVELS = { install: "Install-wide", repository: null, pull_request: "One pull request" };

export const SOURCES: Record<LearningSource, string> = {
  comment: "From a comment",
  dashboard: "Added here",
  api: "From an agent",
  drafted: "From rejections",
  outcome_aggregate: "From outcomes",
  import: "Imported",
  distilled: "From reasons",
  misses: "From misses",
};

function Origin({ learning }: { learning: LearningView }): ReactNode {
  const { source, author, pull, draftedFrom, learnedIn } = learning;
  if (source === "outcome_aggregate")
    return `Consolidated from outcomes in ${learnedIn.join(", ")}`;
  if (source === "distilled") return "Distilled from the team's reasons";
  if (source === "misses") return "Distilled from misses";
  if (source === "import") return "Imported";
  if (source === "drafted") {
    const findings = draftedFrom.map(({ repo, number, finding }, index) => (
      <Fragment key={`${number} ${finding}`}>
        {index === 0 ? " from " : ", "}
        <PullLink repo={repo} number={number}>{`#${number} · ${finding}`}</PullLink>
      </Fragment>
    ));
    return <>Drafted{findings}</>;
  }
  return (
    <>
      Added{author && ` by ${author.login}${author.isAgent ? "'s agent" : ""}`}
      {pull && (
        <>
          {" on "}
          <PullLink repo={pull.repo} number={pull.number} />
        </>
      )}
    </>
  );
}

function Hits({ count, lastPull }: NonNullable<LearningView["hits"]>): ReactNode {
  return (
    <>
      {" · "}
      {count === 0 ? "No hits yet" : `Dropped or demoted ${plural(count, "finding")}`}
      {lastPull && (
        <>
          {", last on "}
          <PullLink repo={lastPull.repo} number={lastPull.number} />
        </>
      )}
    </>
  );
}

export function LearningSummary({
  learning,
  namesRepo,
}: {
  learning: LearningView;
  namesRepo?: boolean;
}): ReactNode {
  const { id, status, kind, level, scope, reason, awaits, hits } = learning;
  return (
    <div className="stack tight">
      <div className="row">
        <h3>{id}</h3>
        <StatusBadge status={status} />
        <Badge>{humanize(kind)}</Badge>
        {LEVELS[level] && <Badge tone="info">{LEVELS[level]}</Badge>}
        {namesRepo && learning.repo && <span className="muted small">{learning.repo}</span>}
        {scope && <code>{scope}</code>}
      </div>
      <Markdown>{learning.text}</Markdown>
      {reason && (
        <p className="small">
          <strong>Why it is {status}:</strong> {reason}
        </p>
      )}
      {awaits && status !== "off" && (
        <p className="small">
          <strong>Awaits</strong> {awaits}.
        </p>
      )}
      <LearningRecord learning={learning} />
      <p className="muted small">
        <Origin learning={learning} />, <Time at={learning.createdAt} />
        {(status === "active" || status === "expired") && (
          <>
            {status === "active" ? " · Expires " : " · Expired "}
            <Time at={learning.expiresAt} />
          </>
        )}
        {hits && <Hits {...hits} />}
      </p>
    </div>
  );
}
