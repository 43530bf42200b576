import type { ReactNode } from "react";

import { FEWEST_FOR_A_RATE, type Insights } from "../../../src/contract/api/insights.ts";
import { formatCount, formatUsd, plural } from "../../ui/format.ts";
import { Incomplete } from "../../ui/incomplete.tsx";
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

export function Headline({ insights }: { insights: Insights }): ReactNode {
  const { findingsFixed, costPerFixedUsd, spentUsd, dryDecisions, incomplete } = insights;
  return (
    <div className="stack">
      <Stats>
        <Stat label="Findings fixed" value={formatCount(findingsFixed)}>
          The flagged code changed
        </Stat>
        <Stat
          label="Cost per fixed finding"
          value={costPerFixedUsd === null ? "–" : formatUsd(costPerFixedUsd)}
        >
          {formatUsd(spentUsd)} spent
        </Stat>
        <RateStat name="fixAcceptRate" insights={insights} among="posted" />
        <RateStat name="noiseRate" insights={insights} among="posted" />
        <RateStat name="openRate" insights={insights} among="posted" />
        <RateStat name="keepRate" insights={insights} among="staged" />
      </Stats>
      {incomplete && <Incomplete />}
      {dryDecisions > 0 && (
        <p className="muted small">
          Left out: {plural(dryDecisions, "decision")} made in a dry run, when nothing reached
          GitHub.
        </p>
      )}
    </div>
  );
}
