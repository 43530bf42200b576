import { useEffect, useRef } from "react";

import { useShortcuts } from "./shortcuts.ts";

export function focusInView(item: HTMLElement | null, block: ScrollLogicalPosition): void {
  item?.focus({ preventScroll: true });
  item?.scrollIntoView({ block });
}

/** `j` and `k` move the focus through the page's `data-step` elements, from the last that held it. */
export function useStepKeys(): void {
  const current = useRef<HTMLElement>(null);
  function note(): void {
    current.current = document.activeElement?.closest("[data-step]") ?? current.current;
  }
  useEffect(() => {
    // A child may have taken the focus as it mounted.
    note();
    addEventListener("focusin", note);
    return () => removeEventListener("focusin", note);
  }, []);

  function move(step: number): void {
    const items = [...document.querySelectorAll<HTMLElement>("[data-step]")];
    const index = items.findIndex((item) => item === current.current);
    focusInView(items[index < 0 ? 0 : index + step] ?? current.current, "nearest");
  }
  useShortcuts({ j: () => move(1), k: () => move(-1) });
}
