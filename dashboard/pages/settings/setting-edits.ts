import { useState } from "react";

import { type Entry, entryOf } from "./field-values.ts";

interface Edit {
  entry: Entry;
  /** The saved value that it started from. Unset if that is whatever is saved now. */
  from?: { value: unknown };
}

export interface SettingEdits {
  /** Only those that differ from what is saved. */
  entries: Map<string, Entry>;
  /** The keys that someone else changed after they were edited here. */
  overtaken: string[];
  edit: (key: string, entry: Entry) => void;
  /** Makes each an edit of what is saved now. */
  rebase: () => void;
  /** Forgets the entries that were saved, but nothing that was typed meanwhile. */
  settle: (sent: Map<string, Entry>) => void;
  discard: () => void;
}

export function useSettingEdits(saved: Record<string, unknown>): SettingEdits {
  const [edits, setEdits] = useState<[key: string, edit: Edit][]>([]);
  const unsaved = edits.filter(([key, { entry }]) => entry !== entryOf(saved[key]));
  const hasMoved = ([key, { from }]: [string, Edit]): boolean =>
    from !== undefined && entryOf(from.value) !== entryOf(saved[key]);
  return {
    entries: new Map(unsaved.map(([key, { entry }]) => [key, entry])),
    overtaken: unsaved.filter(hasMoved).map(([key]) => key),
    edit(key, entry) {
      const from = new Map(unsaved).get(key)?.from ?? { value: saved[key] };
      setEdits([...new Map(edits).set(key, { entry, from })]);
    },
    rebase: () =>
      setEdits(unsaved.map(([key, { entry }]) => [key, { entry, from: { value: saved[key] } }])),
    settle: (sent) =>
      setEdits((latest) =>
        latest
          .filter(([key, { entry }]) => sent.get(key) !== entry)
          .map(([key, edit]) => [key, sent.has(key) ? { entry: edit.entry } : edit]),
      ),
    discard: () => setEdits([]),
  };
}
