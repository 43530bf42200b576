import type { ComparedRevision, RevisionSummary } from "../../../src/contract/api/revisions.ts";
import type { PagedList } from "../../ui/api.ts";

/** A skill or a profile, as the editor and the history need it. Each write names `saved`'s revision. */
export interface Revisioned {
  /** Tells it from every other document. */
  id: string;
  label: string;
  markdown: string | null;
  saved: RevisionSummary | null;
  /** The rules that people accepted or added. A profile has none. */
  teamRules: string[];
  maxChars: number;
  history: PagedList<RevisionSummary>;
  read: (revision: number) => Promise<ComparedRevision>;
  save: (edit: { markdown: string; message: string }) => Promise<unknown>;
  restore: (revision: number) => Promise<unknown>;
  clear: () => Promise<unknown>;
}

export const HISTORY_PAGE_SIZE = 8;

export function authorOf({ author }: RevisionSummary): string {
  return author?.login ?? "Winnow";
}
