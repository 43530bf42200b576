import {
  diagnose,
  Health,
  HEALTH_PATH,
  type HealthCheck,
  healthOf,
} from "../../contract/api/health.ts";
import { Fault, messageOf } from "../../platform/fault.ts";
import { SECOND } from "../../platform/time.ts";
import { type Connection, unreachable } from "../connection.ts";

export async function fetchHealth(url: string): Promise<Health> {
  const signal = AbortSignal.timeout(30 * SECOND);
  const response = await fetch(url + HEALTH_PATH, { signal }).catch((error: unknown) => {
    throw unreachable(url, error);
  });
  const { data } = Health.safeParse(await response.json().catch(() => undefined));
  if (data) return data;
  const message = `${url}${HEALTH_PATH} answered HTTP ${response.status}, but not as Winnow does.`;
  throw new Fault("upstream", message);
}

function notChecked(status: HealthCheck["status"], reason: string): HealthCheck {
  return {
    group: "access",
    name: "admin token",
    status,
    message: `GitHub, the model and failed jobs were not checked. ${reason}`,
    fix: "Mend any other failure, make a token with the admin scope under Settings, then: winnow login",
  };
}

/** `/healthz` comes first, because it answers when sign-in and the API cannot. */
export async function examine(url: string, connection: Connection | undefined): Promise<Health> {
  const { checks } = await fetchHealth(url);
  if (!connection) return healthOf([...checks, notChecked("notice", "That needs a token.")]);
  try {
    return await connection.call(diagnose, {});
  } catch (error) {
    return healthOf([...checks, notChecked("failed", messageOf(error))]);
  }
}
