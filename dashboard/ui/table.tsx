import type { Key, KeyboardEvent, ReactNode } from "react";

export interface Column<Row> {
  header: string;
  cell: (row: Row) => ReactNode;
  /**
   * `main` takes the spare width, `name` wraps when it is long, `number` aligns right, and
   * `actions` hides its header.
   */
  kind?: "main" | "name" | "number" | "actions";
}

interface Props<Row> {
  label: string;
  columns: Column<Row>[];
  rows: Row[];
  rowKey: (row: Row) => Key;
  /** Its rows are stops for `useStepKeys`, and Enter follows a row's first link. */
  stepped?: boolean;
}

function openOnEnter({ key, target, currentTarget }: KeyboardEvent<HTMLElement>): void {
  if (key === "Enter" && target === currentTarget) currentTarget.querySelector("a")?.click();
}

const STEP = { "data-step": true, tabIndex: -1, onKeyDown: openOnEnter };

function wrapped(content: ReactNode): ReactNode {
  return content && <div>{content}</div>;
}

/** In a narrow window each row becomes a block: its `main` cell, and then the others with their headers. */
export function Table<Row>({ label, columns, rows, rowKey, stepped }: Props<Row>): ReactNode {
  return (
    <div className="table">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ header, kind }) => (
              <th key={header} scope="col" data-kind={kind}>
                <span className={kind === "actions" ? "visually-hidden" : undefined}>{header}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row) => (
            <tr key={rowKey(row)} {...(stepped && STEP)}>
              {columns.map(({ header, kind, cell }) => (
                <td key={header} data-kind={kind} data-header={header}>
                  {kind === "name" ? wrapped(cell(row)) : cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
