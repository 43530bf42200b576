import { roleOf } from "../../sandbox/model/behaviour/answer.ts";
import { readTranscript } from "../../sandbox/model/behaviour/transcript.ts";
import type { ModelCall } from "../../sandbox/model/server.ts";
import type { Evidence } from "../evidence.ts";

const JOURNALLED_ROLES = ["reviewer", "judge", "description"];

/** The title of the pull request that a run's call is about. Undefined for a draft. */
function subjectOf({ request }: ModelCall): string | undefined {
  if (!JOURNALLED_ROLES.includes(roleOf(request) ?? "")) return undefined;
  return /^Title: (.+)$/m.exec(readTranscript(request).prompt)?.[1] ?? "an unknown pull request";
}

/**
 * A journal has one place for each call, and each answer has an id of its own. So a call that was
 * paid twice leaves an answer that no journal holds. Only a kill may lose one: the last of its run.
 */
export async function paidOnce({
  world,
  start,
  ledgerCalls,
  modelCalls,
}: Evidence): Promise<string[]> {
  const runIds = new Set(
    ledgerCalls.filter(({ reservedAt }) => reservedAt >= start.at).map(({ runId }) => runId),
  );
  const prefixes = [...runIds].map((id) => `journals/${id}/`);
  const journalled = (await world.sandbox.worker.probe("objectTexts", prefixes, "/reply-")).join();
  const calls = modelCalls.slice(start.modelCalls).map((call, offset) => ({
    ...call,
    index: start.modelCalls + offset,
    subject: subjectOf(call),
  }));

  return calls.flatMap(({ reply, broken, index, subject }) => {
    if (!subject || !reply || broken || journalled.includes(reply.id)) return [];
    const next = calls.find((other) => other.index > index && other.subject === subject);
    const wasCutOff = world.kills.some(
      ({ callsBefore, callsAfter }) =>
        index < callsAfter && (next?.index ?? Infinity) >= callsBefore,
    );
    return wasCutOff
      ? []
      : [`${subject}: call ${index} was answered and billed, and is in no journal.`];
  });
}
