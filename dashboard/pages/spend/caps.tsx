import type { ReactNode } from "react";

import { type BudgetReport, resumeSpending } from "../../../src/contract/api/spend.ts";
import { useAction } from "../../ui/api.ts";
import { capWarning, NEARLY_SPENT, PAUSE_CAUSES } from "../../ui/budget.ts";
import { Button } from "../../ui/button.tsx";
import { formatCompact, formatDay, formatRate, formatUsd } from "../../ui/format.ts";
import { useMe } from "../../ui/session.ts";
import { Bar, Stat, Stats } from "../../ui/stat.tsx";
import { Notice } from "../../ui/states.tsx";
import { Time } from "../../ui/time.tsx";

export function CapBar({ label, share }: { label: string; share: number }): ReactNode {
  const pastNearly = share >= 1 ? "danger" : "warning";
  return <Bar label={label} share={share} tone={share >= NEARLY_SPENT ? pastNearly : "accent"} />;
}

interface CapProps {
  label: string;
  report: BudgetReport;
  period: "month" | "day";
}

/** The figure may be a part of the install's spend. The bar is always the whole, as the cap is. */
function CapStat({ label, report, period }: CapProps): ReactNode {
  const { spentUsd, reservedUsd, capUsd } = report[period];
  const share = report.capsUsed[period];
  const reserved = reservedUsd > 0 ? `, and ${formatUsd(reservedUsd)} reserved` : "";
  return (
    <Stat label={label} value={formatUsd(spentUsd)}>
      <CapBar label={`${label}, against its cap`} share={share} />
      <span>
        {report.covers === "install"
          ? `of ${formatUsd(capUsd)}${reserved}`
          : `Spent here${reserved}. The whole install has used ${formatRate(share)} of ${formatUsd(capUsd)}`}
      </span>
    </Stat>
  );
}

function Forecast({ report }: { report: BudgetReport }): ReactNode {
  const label = "Monthly cap runs out";
  if (report.capsUsed.month >= 1) return <Stat label={label} value="Reached" />;
  if (report.covers !== "install") {
    return (
      <Stat label={label} value="–">
        The caps are the whole install's, and this is only part of its spend
      </Stat>
    );
  }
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
      <CapStat label="This month" report={report} period="month" />
      <CapStat label="Today" report={report} period="day" />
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
  const { enabled, pause } = report;
  const warning = capWarning(report);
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
      {warning && <Notice tone="warning">{warning}</Notice>}
    </>
  );
}
