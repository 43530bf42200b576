import { lazy, type ReactNode, Suspense, useCallback, useState } from "react";

import { ShowKeys, useShortcuts } from "../ui/shortcuts.ts";

// The first page has no room for a dialog's code.
const KeysDialog = lazy(async () => ({ default: (await import("./keys-dialog.tsx")).KeysDialog }));

/** Answers `?` on every page, and `ShowKeys` inside it. */
export function KeysHelp({ children }: { children: ReactNode }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const open = useCallback(() => setOpen(true), []);
  useShortcuts({ "?": open });
  return (
    <ShowKeys value={open}>
      {children}
      <Suspense>{isOpen && <KeysDialog onClose={() => setOpen(false)} />}</Suspense>
    </ShowKeys>
  );
}
