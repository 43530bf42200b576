import { eq } from "drizzle-orm";

import { findingLabel } from "../../contract/finding-content.ts";
import { queueAnswer } from "../../findings/answers/send.ts";
import type { Finding } from "../../findings/store.ts";
import { startOfChange } from "../../github/blamed.ts";
import { commit } from "../../platform/database.ts";
import { maskCredentials } from "../../platform/text/credentials.ts";
import { digest } from "../../platform/text/digest.ts";
import { cleanText, shorten } from "../../platform/text/lines.ts";
import { codeSpan } from "../../platform/text/markdown.ts";
import type { Head, PullScope } from "../../pulls/scope.ts";
import { requestLearning } from "../distil/request.ts";
import { learningById } from "../learnings/queries.ts";
import { suspendLearning } from "../learnings/store.ts";
import { liftSuppression } from "../verdicts/suppression.ts";
import { blamedMisses, type FoundMiss, reviewerMisses } from "./find.ts";
import { stateOf } from "./raised.ts";
import { misses } from "./tables.ts";

const MAX_SUMMARY_CHARS = 600;

interface Suspension {
  /** `L3`, or `suppression`. */
  name: string;
  notice: string;
}

function proofOf({ source, byNumber }: FoundMiss): string {
  if (source === "reviewer") return "a reviewer then had changed";
  return `#${byNumber} ${source === "fix" ? "had to fix" : "reverted"}`;
}

/** Suspends the learning or the suppression that hid a finding. Null if something else did. */
async function suspendHider(
  { install: { db } }: PullScope,
  finding: Finding,
  proof: string,
  key: string,
): Promise<Suspension | null> {
  const { hiddenBy, hiddenRef, pullNumber, number } = finding;
  const hid = `hid ${findingLabel(number)} of #${pullNumber}, on code that ${proof}`;
  if (hiddenBy === "suppression" && hiddenRef !== null) {
    await commit(db, await liftSuppression(db, finding));
    const notice = `An earlier rejection ${hid}. It no longer hides such findings.`;
    return { name: "suppression", notice };
  }
  if (hiddenBy !== "learning" || hiddenRef === null) return null;
  const known = await learningById(db, Number(hiddenRef.slice(1)));
  const learning = known && (await suspendLearning(db, known.id, { reason: `It ${hid}.`, key }));
  if (learning?.state !== "suspended") return null;
  const command = codeSpan(`/feedback ${hiddenRef} up`);
  const notice = `${hiddenRef} ${hid}, so it is suspended. ${command} brings it back.`;
  return { name: hiddenRef, notice };
}

/** The row is written last, so that a retry does whatever was cut short. */
async function recordMiss(scope: PullScope, found: FoundMiss): Promise<void> {
  const { install, client, repositoryId, repositorySettings } = scope;
  const { raised, ...miss } = found;
  const id = digest(JSON.stringify([repositoryId, miss.number, miss.byNumber, miss.commentId]));
  if ((await install.db.$count(misses, eq(misses.id, id))) > 0) return;

  const suspensions = new Map<string, string>();
  for (const finding of raised) {
    const suspension = await suspendHider(scope, finding, proofOf(found), id);
    if (suspension) suspensions.set(suspension.name, suspension.notice);
  }
  if (suspensions.size > 0 && repositorySettings.mode !== "off") {
    const text = [...suspensions.values()].join("\n\n");
    await queueAnswer(scope, { threadId: null, key: `miss-${id}`, text });
  }
  const [first] = raised;
  await install.db
    .insert(misses)
    .values({
      ...miss,
      id,
      repositoryId,
      summary: shorten(cleanText(await maskCredentials(miss.summary)).trim(), MAX_SUMMARY_CHARS),
      state: stateOf(first),
      findingNumber: first?.number ?? null,
      hiddenBy: first?.hiddenBy ?? null,
      suspended: [...suspensions.keys()],
      baseSha: await startOfChange(client, miss.number, miss.headSha),
      at: Date.now(),
    })
    .onConflictDoNothing();
  scope.log.info("miss.recorded", { source: miss.source, reviewed: miss.number });
}

/** Records the misses that a merge brings to light. It calls no model, and is safe to repeat. */
export async function recordMisses(scope: PullScope, head: Head): Promise<void> {
  const found = [...(await blamedMisses(scope, head)), ...(await reviewerMisses(scope, head))];
  for (const miss of found) await recordMiss(scope, miss);
  if (found.length > 0) await requestLearning(scope.install, scope.repositoryId);
}
