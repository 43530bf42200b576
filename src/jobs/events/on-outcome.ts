import { isTrusted } from "../../access/trust.ts";
import { Severity } from "../../contract/vocabulary.ts";
import { findingsOfPull, updateFinding } from "../../findings/store.ts";
import { accountOf } from "../../github/user.ts";
import { findingOutcome, newOutcome } from "../../outcomes/outcome.ts";
import { hasOutcome } from "../../outcomes/store.ts";
import type { Repository } from "../../repositories/store.ts";
import { loadSettings } from "../../settings/store.ts";
import type { AdvisoryEvent, EventMessage, ThreadEvent } from "../../webhook/event.ts";
import type { Install } from "../install.ts";
import { consolidate } from "../outcomes/consolidate.ts";
import type { OutcomeMessage } from "../outcomes/merge.ts";
import { recordOutcomes } from "../outcomes/record.ts";
import type { PullScope } from "../pull-scope.ts";
import { refreshGate } from "../refresh-gate.ts";

export async function onMerged({ install, repositoryId, number }: PullScope): Promise<void> {
  const message: OutcomeMessage = { kind: "pr_outcome", repositoryId, number };
  await install.env.LEARNING.send(message);
}

/** Resolving closes no finding, or an author could click through the gate. Unresolving reopens. */
export async function onThread(
  scope: PullScope,
  { threadId, resolved, sender }: ThreadEvent,
  { delivery, receivedAt }: EventMessage,
): Promise<void> {
  const { install, repositoryId, number: pullNumber } = scope;
  const { db } = install;
  // A finding that replies in someone else's thread is not what its resolver had in mind.
  const finding = (await findingsOfPull(db, scope)).find(
    (each) => each.threadId === threadId && each.replyTo !== threadId,
  );
  if (!finding || !(await isTrusted(scope.client, scope.settings.access, sender))) return;

  const isDry = install.variables.DRY_RUN;
  const occasion = { repositoryId, pullNumber, key: delivery, isDry, at: receivedAt };
  const kind = resolved ? "thread_resolved" : "thread_unresolved";
  const outcome = findingOutcome(occasion, finding, kind);
  if (!(await hasOutcome(db, outcome.id))) {
    await recordOutcomes(install, {
      outcomes: [outcome],
      findings: [finding],
      by: { account: accountOf(sender), authority: "person" },
      alsoCommit: resolved ? [] : [updateFinding(db, finding.id, { status: "open" }, "fixed")],
    });
  }
  if (!resolved) await refreshGate(scope);
}

export async function onAdvisory(
  install: Install,
  repository: Repository,
  { advisoryId, summary, severity }: AdvisoryEvent,
): Promise<void> {
  const { db, variables } = install;
  const where = { repositoryId: repository.id, pullNumber: null };
  const outcome = newOutcome(
    { ...where, key: advisoryId, isDry: variables.DRY_RUN, at: Date.now() },
    {
      kind: "security_advisory",
      detail: advisoryId,
      summary,
      severity: Severity.safeParse(severity).data ?? null,
      category: "security",
    },
  );
  await recordOutcomes(install, { outcomes: [outcome] });
  await consolidate(install, await loadSettings(db, variables), [outcome.path]);
}
