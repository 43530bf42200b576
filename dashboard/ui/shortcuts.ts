import { createContext, useEffect, useEffectEvent } from "react";

const TAKES_KEYS =
  "input:not([type=checkbox], [type=radio]), textarea, select, [contenteditable=true], [role=dialog], [role=alertdialog], [role=listbox], [role=menu]";

/** Opens the list of all keys. */
export const ShowKeys = createContext<(() => void) | undefined>(undefined);

/** False while someone types, or works in a dialog or a list of options. */
export function isShortcut(event: KeyboardEvent): boolean {
  if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return false;
  return !(event.target instanceof Element && event.target.closest(TAKES_KEYS));
}

/** Binds single keys, by `KeyboardEvent.key`, while the component is on screen. */
export function useShortcuts(actions: Record<string, (() => void) | undefined>): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const action = actions[event.key];
    if (!action || !isShortcut(event)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
