import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { replayDecisions } from "../../../src/contract/api/backtest.ts";
import { FEWEST_FOR_A_RATE, type FilterState } from "../../../src/contract/api/insights.ts";
import { useApi } from "../../ui/api.ts";
import { formatCount, formatRate, plural } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import { Bar, Stat, Stats } from "../../ui/stat.tsx";
import { Empty, Loaded } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";
import { LearningReplay } from "./learning-replay.tsx";

interface ShareProps {
  label: string;
  hidden: number;
  total: number;
  tone?: "danger";
}

function Share({ label, hidden, total, tone }: ShareProps): ReactNode {
  const share = total === 0 ? 0 : hidden / total;
  return (
    <Stat label={label} value={`${formatCount(hidden)} of ${formatCount(total)}`}>
      <Bar label={label} share={share} tone={tone} />
      {total >= FEWEST_FOR_A_RATE && formatRate(share)}
    </Stat>
  );
}

function Replay({ repo }: { repo: string | undefined }): ReactNode {
  const replay = useApi(replayDecisions, { repo });
  return (
    <Section
      title="Replay"
      description="Your history run through the filter in order, from an empty memory. It learns only from findings that it would have shown."
    >
      <Loaded query={replay}>
        {({ dropped, kept, decisions, truncated, from }) =>
          from === null ? (
            <Empty title="Nothing to replay yet">
              Decide on some findings, or{" "}
              <Link to="/learning" search={{ repo, tab: "history" }}>
                import a history
              </Link>
              .
            </Empty>
          ) : (
            <Stats>
              <Share label="Rejected findings removed" {...dropped} />
              <Share label="Kept findings lost" tone="danger" {...kept} />
              <Stat label="Findings replayed" value={formatCount(decisions)}>
                <span>
                  The first was decided <Time at={from} />.
                  {truncated && " Older ones are left out."}
                </span>
              </Stat>
            </Stats>
          )
        }
      </Loaded>
    </Section>
  );
}

export function PreferenceFilter({
  repo,
  state,
}: {
  repo: string | undefined;
  state: FilterState;
}): ReactNode {
  const { hidingIn, hidden, auditsDecided, auditsKept, falseSuppressionRate } = state;
  const isHiding = hidingIn.length > 0;
  return (
    <>
      <Section
        title="Preference filter"
        description="Over all time. It may hide medium, low and nit findings, but only while its record shows that they are mostly rejected ones, and that at most 5% of kept ones are lost."
      >
        <Stats>
          <Stat label="State" value={isHiding ? "Hiding" : "Watching"}>
            {isHiding ? `In ${hidingIn.join(", ")}` : "It has not earned the right to hide"}
          </Stat>
          <Stat label="Findings hidden" value={formatCount(hidden)}>
            <Link to="/findings" search={{ repo, status: "hidden" }}>
              See all hidden findings
            </Link>
          </Stat>
          <Stat
            label="False-suppression rate"
            value={formatRate(falseSuppressionRate, { part: auditsKept, total: auditsDecided })}
          >
            One in ten that it would hide is shown as an audit.{" "}
            {auditsDecided > 0
              ? `The team kept ${formatCount(auditsKept)} of ${plural(auditsDecided, "audit")}.`
              : "None is decided yet."}
          </Stat>
        </Stats>
      </Section>
      <Replay repo={repo} />
      <LearningReplay repo={repo} />
    </>
  );
}
