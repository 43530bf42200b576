import { CircleAlert, CircleCheck, X } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";

import { IconButton } from "./button.tsx";
import { Title } from "./title.tsx";

interface Toast {
  message: string;
  tone: "success" | "danger";
}

const SHOWN_MS = 5000;
const MOST_SHOWN = 3;
const changes = new EventTarget();
let shown: Toast[] = [];

function show(toasts: Toast[]): void {
  shown = toasts;
  changes.dispatchEvent(new Event("change"));
}

function dismiss(entry: Toast): void {
  show(shown.filter((other) => other !== entry));
}

function subscribe(onChange: () => void): () => void {
  changes.addEventListener("change", onChange);
  return () => changes.removeEventListener("change", onChange);
}

/** A failure stays until it is dismissed. */
export function toast(message: string, tone: Toast["tone"] = "success"): void {
  const entry = { message, tone };
  show([...shown.filter((other) => other.message !== message), entry].slice(-MOST_SHOWN));
  if (tone === "success") setTimeout(() => dismiss(entry), SHOWN_MS);
}

export function Toasts(): ReactNode {
  const toasts = useSyncExternalStore(subscribe, () => shown);
  return (
    // The attribute keeps React Aria from making it inert behind an open dialog.
    <section
      className="toasts"
      aria-label="Notifications"
      aria-live="polite"
      data-react-aria-top-layer
    >
      {toasts.map((entry) => (
        <div key={entry.message} className="toast" data-tone={entry.tone}>
          {entry.tone === "success" ? <CircleCheck /> : <CircleAlert />}
          <p>
            <Title>{entry.message}</Title>
          </p>
          <IconButton label="Dismiss" icon={<X />} size="small" onPress={() => dismiss(entry)} />
        </div>
      ))}
    </section>
  );
}
