import { lazy, type ReactNode, Suspense, useState } from "react";

import type * as plot from "./plot.tsx";
import { Segmented } from "./segmented.tsx";
import { optionsOf } from "./select.tsx";
import { Loading } from "./states.tsx";
import { type Column, Table } from "./table.tsx";

// `lazy` forgets that the component is generic.
const Plot = lazy(async () => ({ default: (await import("./plot.tsx")).Plot })) as typeof plot.Plot;

const VIEWS = optionsOf(["chart", "table"]);

function columnsOf<Row>({ x, series, format }: plot.PlotProps<Row>): Column<Row>[] {
  const figures = series.map(({ label, value }): Column<Row> => ({
    header: label,
    kind: "number",
    cell(row) {
      const figure = value(row);
      return figure === null ? "–" : format(figure);
    },
  }));
  return [{ header: x.header, kind: "main", cell: x.value }, ...figures];
}

/** A card with a legend. The same figures can be read as a table. */
export function Chart<Row>(props: plot.PlotProps<Row>): ReactNode {
  const [view, setView] = useState<"chart" | "table">("chart");
  const series = props.series.map((one, index) => ({ color: `var(--chart-${index + 1})`, ...one }));
  return (
    <figure className="card chart" aria-label={props.label}>
      <div className="row spread">
        <ul className="legend row">
          {series.map(({ label, color }) => (
            <li key={label}>
              <span style={{ background: color }} />
              {label}
            </li>
          ))}
        </ul>
        <Segmented
          label={`View of ${props.label}`}
          options={VIEWS}
          value={view}
          onChange={setView}
        />
      </div>
      {view === "table" ? (
        <Table
          label={props.label}
          columns={columnsOf(props)}
          rows={props.rows}
          rowKey={(row) => props.rows.indexOf(row)}
        />
      ) : (
        <div className="plot">
          <Suspense fallback={<Loading />}>
            <Plot {...props} series={series} />
          </Suspense>
        </div>
      )}
    </figure>
  );
}
