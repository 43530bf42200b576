import { useLocation } from "@tanstack/react-router";
import { type ReactNode, useState } from "react";

import type { PullDetail, RunDetail } from "../../../src/contract/api/runs.ts";
import { getTeaching } from "../../../src/contract/api/suggestions.ts";
import { useApi } from "../../ui/api.ts";
import { useStepKeys } from "../../ui/step-keys.ts";
import { FindingCard } from "./finding-card.tsx";
import type { HeadDiff } from "./head-diff.ts";
import { type Finding, inTriageOrder, offersOf, runName } from "./runs.ts";

import styles from "./pull.module.css";

interface Group {
  title: string;
  hint?: string;
  findings: Finding[];
}

/** Only unhiding moves a finding to another group, so cards stay put while they are triaged. */
function groupsOf(pull: PullDetail, run: RunDetail | undefined): Group[] {
  const touched = new Set(run?.touched.map(({ findingId }) => findingId));
  const {
    own = [],
    other = [],
    hidden = [],
  } = Object.groupBy(inTriageOrder(pull.findings), ({ id, status }) => {
    if (status === "hidden") return "hidden";
    return touched.has(id) ? "own" : "other";
  });
  const hint = "Left out of the review. Unhiding one stages it for posting.";
  return [
    { title: `Findings of ${run && runName(run).toLowerCase()}`, findings: own },
    { title: "Findings of other runs", findings: other },
    { title: "Hidden", hint, findings: hidden },
  ].filter(({ findings }) => findings.length > 0);
}

interface Props {
  pull: PullDetail;
  run: RunDetail | undefined;
  diff: HeadDiff | undefined;
  isDiffLate: boolean;
}

export function Findings({ pull, run, diff, isDiffLate }: Props): ReactNode {
  const { repo, number } = pull;
  const linked = useLocation({ select: ({ hash }) => hash.toUpperCase() });
  const teaching = useApi(getTeaching, { repo, number }).data;
  const [current, setCurrent] = useState<string>();
  const groups = groupsOf(pull, run);
  const offers = offersOf(pull, run);
  useStepKeys();

  // One flat list, so that a card keeps its open editor when a new round regroups it.
  return groups.flatMap(({ title, hint, findings }) => [
    <div key={title} className={styles.group}>
      <h2>{title}</h2>
      <span className="count">{findings.length}</span>
      {hint && <span className="muted">{hint}</span>}
    </div>,
    ...findings.map((finding) => (
      <FindingCard
        key={finding.id}
        pull={pull}
        finding={finding}
        diff={diff}
        isDiffLate={isDiffLate}
        rule={teaching?.findings.find(({ id }) => id === finding.id)?.rule}
        isOnOffer={offers.includes(finding)}
        isCurrent={finding.label === current}
        isLinked={finding.label === linked}
        onFocus={() => setCurrent(finding.label)}
      />
    )),
  ]);
}
