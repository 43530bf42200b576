import { Link } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { FEWEST_FOR_A_RATE, type Insights } from "../../../src/contract/api/insights.ts";
import { formatCompact, formatCount, formatUsd, plural } from "../../ui/format.ts";
import { Incomplete } from "../../ui/incomplete.tsx";
import { Section } from "../../ui/page.tsx";
import { Stat, Stats } from "../../ui/stat.tsx";
import { type RateName, RATES, rateText } from "./rates.ts";

function RateStat({
  name,
  insights,
  among,
}: {
  name: RateName;
  insights: Insights;
  among: string;
}): ReactNode {
  const { label, part, total } = RATES[name];
  return (
    <Stat label={label} value={rateText(name, insights)}>
      {insights[name] === null
        ? `A rate needs ${FEWEST_FOR_A_RATE} ${among}`
        : `${formatCount(part(insights))} of ${formatCount(total(insights))} ${among}`}
    </Stat>
  );
}

export function Rates({ insights }: { insights: Insights }): ReactNode {
  return (
    <Stats>
      <RateStat name="fixAcceptRate" insights={insights} among="posted" />
      <RateStat name="noiseRate" insights={insights} among="posted" />
      <RateStat name="openRate" insights={insights} among="posted" />
      <RateStat name="keepRate" insights={insights} among="staged" />
    </Stats>
  );
}

function escapesOf({ merges, per100Merges }: Insights["misses"]): string {
  const among = plural(merges, "reviewed merge");
  return per100Merges === null
    ? `Among ${among}`
    : `${formatCompact(per100Merges)} for each 100, among ${among}`;
}

/** What escaped stands beside what was removed, so that quieter never passes for better. */
export function Headline({
  insights,
  repo,
}: {
  insights: Insights;
  repo: string | undefined;
}): ReactNode {
  const { findingsFixed, posted, noiseRemoved, misses, costPerFixedUsd, spentUsd } = insights;
  return (
    <Section title="Is this worth it?">
      <Stats>
        <Stat label="Findings fixed" value={formatCount(findingsFixed)}>
          <span>The flagged code changed</span>
          <span>{formatCount(posted)} posted in this period</span>
        </Stat>
        <Stat label="Noise removed" value={formatCount(noiseRemoved)}>
          <span>Hidden by what Winnow learned</span>
          <Link to="/findings" search={{ repo, status: "hidden" }}>
            See hidden findings
          </Link>
        </Stat>
        <Stat label="Bugs escaped" value={formatCount(misses.total)}>
          <span>{escapesOf(misses)}</span>
          <Link to="/learning" search={{ repo, tab: "misses" }}>
            See the known misses
          </Link>
        </Stat>
        <Stat
          label="Cost per fixed finding"
          value={costPerFixedUsd === null ? "–" : formatUsd(costPerFixedUsd)}
        >
          {formatUsd(spentUsd)} spent
        </Stat>
      </Stats>
      {insights.incomplete && <Incomplete />}
      {insights.dryDecisions > 0 && (
        <p className="muted small">
          Left out: {plural(insights.dryDecisions, "decision")} made in a dry run, when nothing
          reached GitHub.
        </p>
      )}
    </Section>
  );
}
