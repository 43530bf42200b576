import { type FocusEvent, useEffect, useRef } from "react";

interface Place {
  body: HTMLTableSectionElement;
  row: HTMLTableRowElement;
  index: number;
}

/**
 * Returns a table body's `onFocus`. When an action removes the row that it was taken in, the focus
 * goes to the row in its place, and not back to the top of the page.
 */
export function useRowFocus(): (event: FocusEvent<HTMLTableSectionElement>) => void {
  const last = useRef<Place>(undefined);
  useEffect(() => {
    const { activeElement } = document;
    // The dialog that removed the row may still be open.
    if (!last.current || last.current.row.isConnected || activeElement?.closest("[role=dialog]"))
      return;
    const { body, index } = last.current;
    last.current = undefined;
    const heir = body.rows[Math.min(index, body.rows.length - 1)];
    if (!heir || activeElement !== document.body) return;
    heir.tabIndex = -1;
    heir.focus({ preventScroll: true });
  });
  return ({ currentTarget: body, target }) => {
    const row = target.closest("tr");
    if (row) last.current = { body, row, index: row.sectionRowIndex };
  };
}
