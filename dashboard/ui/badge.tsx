import { ChevronDown, ChevronsUp, Dot, Equal, OctagonAlert } from "lucide-react";
import type { ReactNode } from "react";

import type { Severity } from "../../src/contract/vocabulary.ts";
import { humanize } from "./format.ts";

export type Tone = "neutral" | "accent" | "success" | "warning" | "danger" | "info";

export function Badge({
  tone = "neutral",
  children,
}: {
  tone?: Tone;
  children: ReactNode;
}): ReactNode {
  return (
    <span className="badge" data-tone={tone}>
      {children}
    </span>
  );
}

const SEVERITY_LOOKS = {
  critical: { tone: "danger", Icon: OctagonAlert },
  high: { tone: "danger", Icon: ChevronsUp },
  medium: { tone: "warning", Icon: Equal },
  low: { tone: "neutral", Icon: ChevronDown },
  nit: { tone: "neutral", Icon: Dot },
} as const;

/** A shape and a word, so that colour is never the only sign. With `count`: "2 high". */
export function SeverityBadge({
  severity,
  count,
}: {
  severity: Severity;
  count?: number;
}): ReactNode {
  const { tone, Icon } = SEVERITY_LOOKS[severity];
  return (
    <span className="badge" data-tone={tone} data-solid={severity === "critical" || undefined}>
      <Icon />
      {count === undefined ? humanize(severity) : `${count} ${severity}`}
    </span>
  );
}

const STATUS_TONES: Record<string, Tone> = {
  running: "info",
  open: "info",
  staged: "warning",
  candidate: "warning",
  suspended: "warning",
  notice: "warning",
  posted: "success",
  fixed: "success",
  active: "success",
  ok: "success",
  refused: "danger",
  failed: "danger",
};
const STATUS_LABELS: Record<string, string> = { wontfix: "Won't fix", ok: "OK" };

export function statusLabel(status: string): string {
  return STATUS_LABELS[status] ?? humanize(status);
}

/** The status of a run, a finding, a learning or a health check. */
export function StatusBadge({ status }: { status: string }): ReactNode {
  return (
    <span className="status" data-tone={STATUS_TONES[status] ?? "neutral"} data-status={status}>
      {statusLabel(status)}
    </span>
  );
}
