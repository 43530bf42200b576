import { type ReactNode, useSyncExternalStore } from "react";

import { formatRelative } from "./format.ts";

const TICK_MS = 30_000;
const clock = new EventTarget();
setInterval(() => clock.dispatchEvent(new Event("tick")), TICK_MS);

function subscribe(onTick: () => void): () => void {
  clock.addEventListener("tick", onTick);
  return () => clock.removeEventListener("tick", onTick);
}

/** "5m ago", kept current, with the exact local time as its tooltip. */
export function Time({ at }: { at: string }): ReactNode {
  const text = useSyncExternalStore(subscribe, () => formatRelative(at, Date.now()));
  return (
    <time dateTime={at} title={new Date(at).toLocaleString()}>
      {text}
    </time>
  );
}
