import { Severity } from "../contract/vocabulary.ts";
import { refreshGate } from "../findings/gate/refresh.ts";
import { findingsOfPull, updateFinding } from "../findings/store.ts";
import { accountOf } from "../github/user.ts";
import { isTrusted } from "../install/access/trust.ts";
import type { Install } from "../install/install.ts";
import type { Repository } from "../install/repositories/store.ts";
import { loadSettings } from "../install/settings/store.ts";
import { consolidate } from "../learning/outcomes/consolidate.ts";
import { findingOutcome, newOutcome } from "../learning/outcomes/outcome.ts";
import { recordOutcomes } from "../learning/outcomes/record.ts";
import { hasOutcome } from "../learning/outcomes/store.ts";
import type { PullScope } from "../pulls/scope.ts";
import type { AdvisoryEvent, EventMessage, ThreadEvent } from "./webhook/event.ts";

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
