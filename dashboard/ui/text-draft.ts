import { useState } from "react";
import { z } from "zod";

import { useMe } from "./session.ts";

const Edit = z.object({ text: z.string(), base: z.string().nullable() });
type Edit = z.infer<typeof Edit>;

export interface TextDraft {
  /** The edit, or without one the saved text. */
  text: string;
  /** The saved text that the edit started from. */
  base: string;
  saved: string;
  isEdited: boolean;
  /** Something else was saved after the edit began. */
  isOutdated: boolean;
  edit: (text: string) => void;
  /** Makes `text` an edit of what is saved now. */
  rebase: (text: string) => void;
  discard: () => void;
}

function readStored(key: string): Edit | null {
  try {
    return Edit.parse(JSON.parse(sessionStorage.getItem(key) ?? ""));
  } catch {
    return null;
  }
}

function store(key: string, edit: Edit | null): void {
  try {
    if (edit) sessionStorage.setItem(key, JSON.stringify(edit));
    else sessionStorage.removeItem(key);
  } catch {
    // With storage full or forbidden, the edit still lives in the component.
  }
}

function tidied(text: string): string {
  return text.replaceAll("\r", "").trim();
}

/** As after a save whose answer was lost. The server may trim what it stores. */
function isSaved({ text, base }: Edit, saved: string | null): boolean {
  return saved !== null && saved !== base && tidied(text) === tidied(saved);
}

/**
 * An unsaved edit of `saved`, which outlives a reload and a visit to another page. The component
 * needs a `key` that changes with `name`.
 */
export function useTextDraft(name: string, saved: string | null): TextDraft {
  const key = `winnow:text:${useMe().id}:${name}`;
  const [kept, setKept] = useState(() => readStored(key));
  const edit = kept && isSaved(kept, saved) ? null : kept;
  const base = edit ? edit.base : saved;
  function keep(next: Edit | null): void {
    const changed = next && next.text !== next.base ? next : null;
    store(key, changed);
    setKept(changed);
  }
  if (edit !== kept) keep(null);
  return {
    text: edit?.text ?? saved ?? "",
    base: base ?? "",
    saved: saved ?? "",
    isEdited: edit !== null,
    isOutdated: base !== saved,
    edit: (text) => keep({ text, base }),
    rebase: (text) => keep({ text, base: saved }),
    discard: () => keep(null),
  };
}
