import type { ReactNode } from "react";

export function Stats({ children }: { children: ReactNode }): ReactNode {
  return <dl className="stats">{children}</dl>;
}

interface StatProps {
  label: string;
  value: ReactNode;
  /** A line under the figure, or a `Bar`. */
  children?: ReactNode;
}

export function Stat({ label, value, children }: StatProps): ReactNode {
  return (
    <div className="stat">
      <dt>{label}</dt>
      <dd className="figure">{value}</dd>
      {children && <dd className="detail">{children}</dd>}
    </div>
  );
}

interface BarProps {
  label: string;
  /** From 0 to 1. */
  share: number;
  tone?: "accent" | "warning" | "danger";
}

export function Bar({ label, share, tone = "accent" }: BarProps): ReactNode {
  const percent = Math.round(Math.min(Math.max(share, 0), 1) * 100);
  return (
    <span className="bar" role="meter" aria-label={label} aria-valuenow={percent} data-tone={tone}>
      <span style={{ width: `${percent}%` }} />
    </span>
  );
}
