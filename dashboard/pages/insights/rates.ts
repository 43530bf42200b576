import type { Figures } from "../../../src/contract/api/insights.ts";
import { formatRate } from "../../ui/format.ts";

export function stagedOf({ kept, edited, dropped }: Figures): number {
  return kept + edited + dropped;
}

function postedOf({ posted }: Figures): number {
  return posted;
}

interface Rate {
  label: string;
  color: string;
  /** What it counts, and among what. */
  part: (figures: Figures) => number;
  total: (figures: Figures) => number;
}

export const RATES = {
  keepRate: {
    label: "Keep rate",
    color: "var(--chart-1)",
    part: ({ kept, edited }) => kept + edited,
    total: stagedOf,
  },
  verbatimRate: {
    label: "Verbatim rate",
    color: "var(--chart-3)",
    part: ({ kept }) => kept,
    total: stagedOf,
  },
  fixAcceptRate: {
    label: "Fix-accept rate",
    color: "var(--chart-1)",
    part: ({ fixAccept }) => fixAccept,
    total: postedOf,
  },
  noiseRate: {
    label: "Noise rate",
    color: "var(--chart-4)",
    part: ({ noise }) => noise,
    total: postedOf,
  },
  openRate: {
    label: "Open rate",
    color: "var(--chart-5)",
    part: ({ open }) => open,
    total: postedOf,
  },
} satisfies Record<string, Rate>;
export type RateName = keyof typeof RATES;

/** A percentage, or the counts where they are too few for one. */
export function rateText(name: RateName, figures: Figures): string {
  const { part, total } = RATES[name];
  return formatRate(figures[name], { part: part(figures), total: total(figures) });
}
