import type { Changes, RepositorySettings } from "../../../contract/settings.ts";
import { type Actor, authorize } from "../../access/actor.ts";

/** The gate decides what may merge, so no agent and no ordinary writer may move it. */
export function guardGate(actor: Actor, changes: Changes<RepositorySettings> | undefined): void {
  if (changes?.gate === undefined) return;
  authorize(actor, { scope: "admin", person: true }, "Changing gate");
}
