import type { Changes, RepositorySettings } from "../../../contract/settings.ts";
import { type Actor, authorize } from "../../access/actor.ts";

const ADMIN_IN_PERSON = { scope: "admin", person: true } as const;

/** The gate decides what may merge, so no agent and no ordinary writer may move it. */
export function guardGate(actor: Actor, changes: Changes<RepositorySettings> | undefined): void {
  if (changes?.gate === undefined) return;
  authorize(actor, ADMIN_IN_PERSON, "Changing gate");
}

/** With `mode` off nothing is checked, so under an enforced gate it is a way to lift that gate. */
export function guardTurningOff(actor: Actor): void {
  authorize(actor, ADMIN_IN_PERSON, "Turning mode off under an enforced gate");
}
