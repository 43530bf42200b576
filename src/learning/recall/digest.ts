import { learningLabel } from "../../contract/learning.ts";
import type { Database } from "../../platform/database.ts";
import { shorten } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import type { Decision } from "../decisions/decision.ts";
import { latestVerdicts } from "../decisions/standings.ts";
import { type Learning, statusOf } from "../learnings/learning.ts";
import { listLearnings } from "../learnings/queries.ts";
import { verdictRef } from "./verdict-memory.ts";

const MAX_VERDICTS = 50;
const MAX_LEARNINGS = 200;
const MAX_NOTE_CHARS = 300;

function verdictLine(verdict: Decision): string {
  const { kind, reason, path, gist, note } = verdict;
  const rating = reason ? `${kind}, ${reason}` : kind;
  const remark = note ? ` Note: ${shorten(note, MAX_NOTE_CHARS)}` : "";
  return `${verdictRef(verdict)} (${rating}) in ${codeSpan(path)}: ${codeSpan(gist)}${remark}`;
}

function learningLine(learning: Learning): string {
  const { id, kind, level, scope, text, added } = learning;
  const facts = [
    statusOf(learning, Date.now()),
    kind,
    ...(level === "install" ? ["install-wide"] : []),
    ...(level === "pull_request" ? [`PR #${added?.pull?.number} only`] : []),
    ...(scope ? [codeSpan(scope)] : []),
  ];
  return `${learningLabel(id)} (${facts.join(", ")}): ${text}`;
}

/** A repository's latest verdicts and learnings, a line each, for people to read. */
export async function memoryDigest(
  db: Database,
  repositoryId: number,
  sources: readonly number[],
): Promise<{ verdicts: string[]; learnings: string[] }> {
  const [verdicts, learnings] = await Promise.all([
    latestVerdicts(db, repositoryId, MAX_VERDICTS),
    listLearnings(db, { repositoryIds: [repositoryId], sources, limit: MAX_LEARNINGS }),
  ]);
  return { verdicts: verdicts.map(verdictLine), learnings: learnings.map(learningLine) };
}
