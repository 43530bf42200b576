import type { ReactNode } from "react";
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Line,
  ReferenceLine,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from "recharts";

export interface Series<Row> {
  label: string;
  /** Null leaves a gap. */
  value: (row: Row) => number | null;
  /** One of the `--chart-N` tokens. They are taken in order by default. */
  color?: string;
}

export interface PlotProps<Row> {
  label: string;
  /** Bars are stacked. */
  kind: "line" | "bar";
  rows: Row[];
  x: { header: string; value: (row: Row) => string };
  series: Series<Row>[];
  format: (value: number) => string;
  /** The top of the axis, such as 1 for rates. */
  max?: number;
  /** The figures are counts, so the axis shows no fraction. */
  whole?: boolean;
  /** A dashed line, drawn when the data comes near it. */
  limit?: { label: string; value: number };
}

const TICK = { fill: "var(--muted)", fontSize: 12 };
const TOOLTIP = {
  background: "var(--surface)",
  border: "1px solid var(--line-strong)",
  borderRadius: "var(--radius)",
};

export function Plot<Row>({
  label,
  kind,
  rows,
  x,
  series,
  format,
  max,
  whole,
  limit,
}: PlotProps<Row>): ReactNode {
  const data = rows.map((row) => ({
    x: x.value(row),
    ...Object.fromEntries(series.map(({ value }, index) => [`y${index}`, value(row)])),
  }));
  return (
    <ResponsiveContainer initialDimension={{ width: 320, height: 220 }}>
      <ComposedChart data={data} aria-label={label} margin={{ top: 8, right: 8 }}>
        <CartesianGrid vertical={false} stroke="var(--line)" />
        <XAxis
          dataKey="x"
          tick={TICK}
          tickLine={false}
          stroke="var(--line-strong)"
          minTickGap={32}
          interval="equidistantPreserveEnd"
        />
        <YAxis
          tick={TICK}
          tickLine={false}
          axisLine={false}
          tickFormatter={format}
          domain={[0, max ?? "auto"]}
          allowDecimals={!whole}
          width={64}
        />
        <Tooltip
          formatter={(value) => format(Number(value))}
          contentStyle={TOOLTIP}
          itemStyle={{ color: "var(--text)", padding: 0 }}
          cursor={{ stroke: "var(--line-strong)" }}
          isAnimationActive={false}
        />
        {series.map(({ label: name, color }, index) => {
          const shared = { name, dataKey: `y${index}`, isAnimationActive: false };
          return kind === "bar" ? (
            <Bar key={name} {...shared} stackId="all" fill={color} maxBarSize={28} />
          ) : (
            <Line
              key={name}
              {...shared}
              stroke={color}
              strokeWidth={2}
              dot={{ r: 2, fill: color }}
            />
          );
        })}
        {limit && (
          <ReferenceLine
            y={limit.value}
            stroke="var(--danger)"
            strokeDasharray="4 4"
            label={{ ...TICK, value: limit.label, position: "insideTopLeft" }}
          />
        )}
      </ComposedChart>
    </ResponsiveContainer>
  );
}
