import type { ReactNode } from "react";

import { Dialog } from "../../ui/dialog.tsx";

import styles from "./finding.module.css";

const KEYS = [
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
  ["?", "This list"],
] as const;

export function KeysDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className={styles.facts}>
        {KEYS.map(([key, meaning]) => [
          <dt key="key">
            <kbd>{key}</kbd>
          </dt>,
          <dd key="meaning">{meaning}</dd>,
        ])}
      </dl>
    </Dialog>
  );
}
