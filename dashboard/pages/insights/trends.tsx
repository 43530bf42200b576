import { ChartLine } from "lucide-react";
import type { ReactNode } from "react";

import {
  FEWEST_FOR_A_RATE,
  type Insights,
  TRAILING_DAYS,
} from "../../../src/contract/api/insights.ts";
import { Chart } from "../../ui/chart.tsx";
import { formatCount, formatDay, formatRate, humanize } from "../../ui/format.ts";
import { Section } from "../../ui/page.tsx";
import type { Series } from "../../ui/plot.tsx";
import { Empty } from "../../ui/states.tsx";
import { Breakdowns } from "./breakdowns.tsx";
import { type RateName, RATES, rateText, stagedOf } from "./rates.ts";

type Day = Insights["byDay"][number];

const BY_DAY = { header: "Day", value: ({ day }: Day) => formatDay(day) };

const POSTED: Series<Day>[] = [
  { label: "Fixed or rated up", value: (day) => day.fixAccept, color: RATES.fixAcceptRate.color },
  { label: "Noise", value: (day) => day.noise, color: RATES.noiseRate.color },
  { label: "Open", value: (day) => day.open, color: RATES.openRate.color },
];

const STAGED: Series<Day>[] = [
  { label: "Kept", value: (day) => day.kept, color: RATES.verbatimRate.color },
  { label: "Edited", value: (day) => day.edited, color: "var(--chart-2)" },
  { label: "Dropped", value: (day) => day.dropped, color: RATES.noiseRate.color },
];

interface TrendProps {
  subject: string;
  description: string;
  days: Day[];
  rates: RateName[];
  counts: Series<Day>[];
}

function Trend({ subject, description, days, rates, counts }: TrendProps): ReactNode {
  const hasRate = days.some(({ trailing }) => rates.some((name) => trailing[name] !== null));
  const method = hasRate
    ? `Each point of a rate covers the ${TRAILING_DAYS} days up to it, and needs ${FEWEST_FOR_A_RATE} findings in them.`
    : `A line needs ${FEWEST_FOR_A_RATE} findings within ${TRAILING_DAYS} days, so only counts are shown.`;
  const series = rates.map((name): Series<Day> => {
    const { label, color } = RATES[name];
    return { label, color, value: ({ trailing }) => trailing[name] };
  });
  return (
    <Section title={humanize(subject)} description={`${description} ${method}`}>
      <div className="columns">
        {hasRate && (
          <Chart
            label={`Rates of ${subject}`}
            kind="line"
            rows={days}
            x={BY_DAY}
            series={series}
            format={formatRate}
            max={1}
          />
        )}
        <Chart
          label={`Counts of ${subject}`}
          kind="bar"
          rows={days}
          x={BY_DAY}
          series={counts}
          format={formatCount}
          whole
        />
      </div>
    </Section>
  );
}

export function Trends({ insights }: { insights: Insights }): ReactNode {
  const { posted, byDay } = insights;
  const staged = stagedOf(insights);
  if (posted + staged === 0) {
    return (
      <Empty
        title={`Nothing posted or decided in the last ${byDay.length} days`}
        icon={<ChartLine />}
      >
        Charts appear once reviews are posted to GitHub.
      </Empty>
    );
  }
  return (
    <>
      {posted > 0 && (
        <Trend
          subject="posted findings"
          description="Each counts once: as noise, else as fixed or rated up, else as open."
          days={byDay}
          rates={["fixAcceptRate", "noiseRate", "openRate"]}
          counts={POSTED}
        />
      )}
      {staged > 0 && (
        <Trend
          subject="staged findings"
          description={`Keep rate: ${rateText("keepRate", insights)}. Verbatim rate, without the edited ones: ${rateText("verbatimRate", insights)}.`}
          days={byDay}
          rates={["keepRate", "verbatimRate"]}
          counts={STAGED}
        />
      )}
      <Breakdowns insights={insights} />
    </>
  );
}
