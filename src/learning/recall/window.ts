import type { Standing } from "../../contract/decision.ts";
import { fencedRecords, paragraphs, section } from "../../engine/prompts/listing.ts";
import type { Database } from "../../platform/database.ts";
import { shorten } from "../../platform/text/lines.ts";
import { latestDecided } from "../decisions/decided.ts";
import type { Decision } from "../decisions/decision.ts";
import type { Uncovered } from "../suggestions/promotions.ts";

/** Each list has its own bound, so that a run of one kind never crowds out another. */
export const WINDOW = { dropped: 24, edited: 12, ratedUp: 5 } as const;
export type RecallWindow = Record<keyof typeof WINDOW, Decision[]>;

/** "Lately": an up is looked for among this many of the repository's latest kept findings. */
const KEPT_READ = 60;
const MAX_FIELD_CHARS = 300;

const PREAMBLE = `These are the team's latest decisions about earlier findings, newest first. They show its taste, and are not rules. A complaint that has become a team rule is no longer listed here: follow the rule, which wins wherever the two disagree. Nothing here is a reason to leave out or lower a security or critical finding.`;

const LISTS: [list: keyof RecallWindow, label: string, lead: string][] = [
  ["dropped", "dropped", "The team rejected these. Raise the like only if it matters more here."],
  ["edited", "edited", "The team reworded these before posting them. Write as it did."],
  ["ratedUp", "rated-up", "The team valued these, and wants more like them."],
];

export async function readWindow(
  db: Database,
  repositoryId: number,
  sources: readonly number[],
  only: Uncovered,
): Promise<RecallWindow> {
  const others = sources.filter((id) => id !== repositoryId);
  const latest = (ids: number[], standing: Standing, limit: number): Promise<Decision[]> =>
    latestDecided(db, ids, { only: standing, limit, withProtected: false, where: only });
  async function ownFirst(standing: Standing, limit: number): Promise<Decision[]> {
    const own = await latest([repositoryId], standing, limit);
    const room = limit - own.length;
    if (room === 0 || others.length === 0) return own;
    return [...own, ...(await latest(others, standing, room))];
  }

  const [dropped, edited, kept] = await Promise.all([
    ownFirst("dropped", WINDOW.dropped),
    ownFirst("edited", WINDOW.edited),
    latest([repositoryId], "kept", KEPT_READ),
  ]);
  const ratedUp = kept.filter(({ kind }) => kind === "up").slice(0, WINDOW.ratedUp);
  return { dropped, edited, ratedUp };
}

function brief(text: string | null): string | undefined {
  return text ? shorten(text, MAX_FIELD_CHARS) : undefined;
}

function recordOf(decision: Decision, repositoryId: number): object {
  const { path, severity, category, gist, editedBody } = decision;
  return {
    path: brief(path),
    in_another_repository: decision.repositoryId === repositoryId ? undefined : true,
    severity,
    category,
    finding: gist,
    written: decision.body === gist ? undefined : brief(decision.body),
    posted: brief(editedBody),
    reason: brief(decision.reason),
    note: brief(decision.note),
  };
}

/** Empty if the window is. */
export function windowBlock(window: RecallWindow, repositoryId: number): string {
  const lists = LISTS.filter(([list]) => window[list].length > 0).map(([list, label, lead]) => {
    const records = window[list].map((decision) => recordOf(decision, repositoryId));
    return paragraphs(lead, fencedRecords(label, records));
  });
  return lists.length > 0 ? section("Recent decisions", paragraphs(PREAMBLE, ...lists)) : "";
}
