import type { ReactNode } from "react";

import { Dialog } from "../ui/dialog.tsx";
import { DESTINATIONS } from "./destinations.ts";

import styles from "./keys-dialog.module.css";

type Shortcut = [keys: string, meaning: string];

const ON_A_PULL: Shortcut[] = [
  ["j", "Next finding"],
  ["k", "Previous finding"],
  ["x", "Tick or untick it"],
  ["e", "Edit its text. Esc finishes and keeps the edit"],
  ["o", "Fold or unfold it"],
  ["+", "Rate it up"],
  ["-", "Rate it down"],
  ["t", "Teach from it"],
  ["u", "Unhide or reopen it"],
  ["a", "Tick all, or none"],
  ["p", "Post, after a look at what goes"],
  ["Shift D", "Reject all"],
  ["r", "Start a run"],
];
const IN_LISTS: Shortcut[] = [
  ["j", "Next row"],
  ["k", "Previous row"],
  ["Enter", "Open it"],
];
const IN_FINDINGS: Shortcut[] = [
  ["/", "Search"],
  ["[", "Newer findings"],
  ["]", "Older findings"],
];
const ANYWHERE: Shortcut[] = [
  ...DESTINATIONS.map(({ key, label }): Shortcut => [`g ${key}`, `Go to ${label}`]),
  ["?", "This list"],
];

function Group({ title, shortcuts }: { title: string; shortcuts: Shortcut[] }): ReactNode {
  return (
    <div className="stack tight">
      <h3>{title}</h3>
      <dl className={styles.keys}>
        {shortcuts.map(([keys, meaning]) => [
          <dt key="keys">
            {keys.split(" ").map((key) => (
              <kbd key={key}>{key}</kbd>
            ))}
          </dt>,
          <dd key="meaning">{meaning}</dd>,
        ])}
      </dl>
    </div>
  );
}

export function KeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={onClose}>
      <div className="columns">
        <div className="stack">
          <Group title="On a pull request" shortcuts={ON_A_PULL} />
          <Group title="In Reviews and Findings" shortcuts={IN_LISTS} />
        </div>
        <div className="stack">
          <Group title="Anywhere" shortcuts={ANYWHERE} />
          <Group title="In Findings" shortcuts={IN_FINDINGS} />
        </div>
      </div>
    </Dialog>
  );
}
