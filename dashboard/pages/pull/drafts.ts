import { useSyncExternalStore } from "react";
import { z } from "zod";

import { Tick } from "../../../src/contract/api/staging.ts";
import { useMe } from "../../ui/session.ts";
import { toast } from "../../ui/toast.tsx";
import type { Finding } from "./runs.ts";

/** What a person has done to a staged finding and not yet posted. */
const Draft = z.object({
  isTicked: z.boolean(),
  title: z.string().optional(),
  body: z.string().optional(),
  /** Null leaves the suggestion out. */
  suggestion: z.string().nullable().optional(),
  /** The wording that was on screen when the draft began. */
  revision: z.string().optional(),
});
export type Draft = z.infer<typeof Draft>;

export const UNEDITED = { title: undefined, body: undefined, suggestion: undefined };
export const UNTOUCHED: Draft = { isTicked: false, ...UNEDITED };

const changes = new EventTarget();
/** What the browser refused to store. It lasts until the tab is closed. */
const unstored = new Map<string, string>();

function subscribe(onChange: () => void): () => void {
  changes.addEventListener("change", onChange);
  // Sent when another tab writes.
  addEventListener("storage", onChange);
  return () => {
    changes.removeEventListener("change", onChange);
    removeEventListener("storage", onChange);
  };
}

/** By finding rather than by run, so that a later round which carries the finding keeps the draft. */
function keyOf(personId: number, { id }: Finding): string {
  return `winnow:draft:${personId}:${id}`;
}

function read(key: string): Draft {
  try {
    const stored = unstored.get(key) ?? localStorage.getItem(key);
    return stored === null ? UNTOUCHED : Draft.parse(JSON.parse(stored));
  } catch {
    return UNTOUCHED;
  }
}

function write(key: string, draft: Draft): void {
  try {
    const { isTicked, title, body, suggestion } = draft;
    if (isTicked || [title, body, suggestion].some((edit) => edit !== undefined))
      localStorage.setItem(key, JSON.stringify(draft));
    else localStorage.removeItem(key);
    unstored.delete(key);
  } catch {
    if (unstored.size === 0) {
      toast("This browser cannot store your ticks and edits. Post before you reload.", "danger");
    }
    unstored.set(key, JSON.stringify(draft));
  }
}

interface Drafts {
  of: (finding: Finding) => Draft;
  change: (targets: readonly Finding[], changed: Partial<Draft>) => void;
}

/** Renders again only when the draft of one of `watched` changes. */
export function useDrafts(watched: readonly Finding[]): Drafts {
  const { id: personId } = useMe();
  const of = (finding: Finding): Draft => read(keyOf(personId, finding));
  useSyncExternalStore(subscribe, () => JSON.stringify(watched.map(of)));
  return {
    of,
    change(targets, changed) {
      for (const finding of targets) {
        const draft = { revision: finding.revision, ...of(finding), ...changed };
        write(keyOf(personId, finding), draft);
      }
      changes.dispatchEvent(new Event("change"));
    },
  };
}

/** Undefined unless the draft says something other than the finding does. */
export function editOf(finding: Finding, { body }: Draft): string | undefined {
  return body?.trim() === finding.body.trim() ? undefined : body;
}

/** What is sent for a ticked finding. */
export function tickOf(finding: Finding, draft: Draft): Tick {
  const { title, suggestion, revision = finding.revision } = draft;
  return {
    id: finding.id,
    revision,
    title: title?.trim() === finding.title || title?.trim() === "" ? undefined : title,
    body: editOf(finding, draft),
    suggestion: suggestion === finding.suggestion ? undefined : suggestion,
  };
}

export function isEdited(finding: Finding, draft: Draft): boolean {
  const { title, body, suggestion } = tickOf(finding, draft);
  return [title, body, suggestion].some((edit) => edit !== undefined);
}

/** Another run has put other words under the tick or the edit. */
export function isReworded(finding: Finding, { revision }: Draft): boolean {
  return revision !== undefined && revision !== finding.revision;
}

/** Why the text cannot be posted. */
export function faultOf(body: string | undefined): string | undefined {
  const issue = Tick.shape.body.safeParse(body).error?.issues[0];
  if (!issue) return undefined;
  return issue.code === "too_big"
    ? `The text is over ${issue.maximum.toLocaleString("en-US")} characters.`
    : "The text is empty. Write something, or untick the finding.";
}
