import { now } from "../../clock.ts";
import { findAccount, getRepo, type Hub } from "../hub.ts";
import { WORKFLOW_BOT } from "../store.ts";
import { issueToken, MINUTE, newSecret } from "../tokens.ts";
import type { Input } from "./inputs.ts";

/** The longest that a job on one of GitHub's runners lasts. */
const JOB_MINUTES = 360;

export function workflowToken(hub: Hub, input: Input<"workflowToken">): { token: string } {
  if (!findAccount(hub, WORKFLOW_BOT.login)) hub.state.accounts.push({ ...WORKFLOW_BOT });
  const token = issueToken(hub, {
    kind: "workflow",
    value: newSecret("ghs_"),
    expiresAt: now() + JOB_MINUTES * MINUTE,
    repositoryId: getRepo(hub, input.repo).id,
    permissions: {
      ...(input.readOnly
        ? Object.fromEntries(Object.keys(input.permissions).map((name) => [name, "read"]))
        : input.permissions),
      metadata: "read",
    },
  });
  return { token };
}
