import type { Change } from "../access/audit.ts";
import type { Install } from "../install.ts";

/** Asks for the checks of open pull requests to be brought in line with the settings. */
export interface GatesMessage {
  kind: "mend_gates";
}

const GATE_SETTINGS = ["gate", "mode", "repository_defaults.gate", "repository_defaults.mode"];

/** The settings are saved by now, and cron makes good a message that is lost. */
export async function followGateChange({ env, log }: Install, changes: Change[]): Promise<void> {
  if (!GATE_SETTINGS.some((name) => changes.some(({ subject }) => subject === name))) return;
  const message: GatesMessage = { kind: "mend_gates" };
  await env.EVENTS.send(message).catch((error: unknown) => log.error("gate.setback", error));
}
