import { lazy, type ReactNode, Suspense, useState } from "react";

import { useShortcuts } from "../ui/shortcuts.ts";

// The first page has no room for a dialog's code.
const KeysDialog = lazy(async () => ({ default: (await import("./keys-dialog.tsx")).KeysDialog }));

/** Answers `?` on every page. */
export function KeysHelp(): ReactNode {
  const [isOpen, setOpen] = useState(false);
  useShortcuts({ "?": () => setOpen(true) });
  return <Suspense>{isOpen && <KeysDialog onClose={() => setOpen(false)} />}</Suspense>;
}
