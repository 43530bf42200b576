import type { ReactNode } from "react";

import { type BudgetReport, resumeSpending } from "../../../src/contract/api/spend.ts";
import { useAction } from "../../ui/api.ts";
import { Button } from "../../ui/button.tsx";
import { formatCompact, formatDay, formatRate, formatUsd } from "../../ui/format.ts";
import { useMe } from "../../ui/session.ts";
import { Bar, Stat, Stats } from "../../ui/stat.tsx";
import { Notice } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";

/** Past this share of a cap, the ledger admits only what a person asks for. */
const NEARLY_SPENT = 0.85;

const PAUSE_CAUSES = {
  key_rejected: "Anthropic rejected the install's key.",
  provider_limit: "The Anthropic account reached its own spend limit.",
};

type Use = Omit<BudgetReport["month"], "period">;

function shareOf({ spentUsd, reservedUsd, capUsd }: Use): number {
  return capUsd === 0 ? 1 : (spentUsd + reservedUsd) / capUsd;
}

export function CapBar({ label, use }: { label: string; use: Use }): ReactNode {
  const share = shareOf(use);
  const pastNearly = share >= 1 ? "danger" : "warning";
  return <Bar label={label} share={share} tone={share > NEARLY_SPENT ? pastNearly : "accent"} />;
}

function CapStat({ label, use }: { label: string; use: Use }): ReactNode {
  return (
    <Stat label={label} value={formatUsd(use.spentUsd)}>
      <CapBar label={`${label}, against its cap`} use={use} />
      <span>
        of {formatUsd(use.capUsd)}
        {use.reservedUsd > 0 && `, and ${formatUsd(use.reservedUsd)} reserved`}
      </span>
    </Stat>
  );
}

function Forecast({ report }: { report: BudgetReport }): ReactNode {
  const label = "Monthly cap runs out";
  if (report.covers !== "install") {
    return (
      <Stat label={label} value="–">
        The caps are the whole install's, and this is only part of its spend
      </Stat>
    );
  }
  if (shareOf(report.month) >= 1) return <Stat label={label} value="Reached" />;
  return (
    <Stat label={label} value={report.runsOutAt ? formatDay(report.runsOutAt) : "Not this month"}>
      At the last week's pace
    </Stat>
  );
}

export function Caps({ report }: { report: BudgetReport }): ReactNode {
  const { input, cacheRead, cacheWrite } = report.usage;
  return (
    <Stats>
      <CapStat label="This month" use={report.month} />
      <CapStat label="Today" use={report.day} />
      <Forecast report={report} />
      <Stat label="Read from cache" value={formatRate(report.cacheShare)}>
        Of {formatCompact(input + cacheRead + cacheWrite)} prompt tokens this month
      </Stat>
    </Stats>
  );
}

/** Whatever now keeps runs from starting. */
export function Stoppages({ report }: { report: BudgetReport }): ReactNode {
  const { isAdmin } = useMe();
  const resume = useAction(resumeSpending, { success: "Spending resumed." });
  const { enabled, pause, month, day } = report;
  const resumeButton = isAdmin && (
    <Button size="small" isPending={resume.isPending} onPress={() => resume.mutate({})}>
      Resume now
    </Button>
  );
  return (
    <>
      {!enabled && (
        <Notice tone="warning">
          All spending is off, so nothing is reviewed or drafted. The setting is{" "}
          <code>budget.enabled</code>.
        </Notice>
      )}
      {pause && (
        <Notice tone="danger" action={resumeButton}>
          {PAUSE_CAUSES[pause.cause]} Calls are paused, and start again <Time at={pause.until} />.
        </Notice>
      )}
      {enabled && Math.max(shareOf(month), shareOf(day)) > NEARLY_SPENT && (
        <Notice tone="warning">
          More than {formatRate(NEARLY_SPENT)} of a cap is used. Only what a person asks for runs,
          while it fits.
        </Notice>
      )}
    </>
  );
}
