import { Hono } from "hono";
import { z } from "zod";

import * as comments from "./actions/comments.ts";
import { openLocalPull, openPull, push } from "./actions/commits.ts";
import * as deliveries from "./actions/deliveries.ts";
import {
  ACTIONS,
  type ActionName,
  type Actions,
  type Input,
  type Result,
} from "./actions/inputs.ts";
import {
  addUser,
  changeInstallation,
  setAppPermissions,
  setInstalled,
} from "./actions/installations.ts";
import * as issues from "./actions/issues.ts";
import * as pulls from "./actions/pulls.ts";
import * as repositories from "./actions/repositories.ts";
import { workflowToken } from "./actions/workflows.ts";
import { getAccount, type Hub } from "./hub.ts";
import { Refusal } from "./refusal.ts";

const EFFECTS: {
  [Name in ActionName]: (hub: Hub, input: Input<Name>) => Result<Name> | Promise<Result<Name>>;
} = {
  ...comments,
  ...deliveries,
  ...issues,
  ...pulls,
  ...repositories,
  addUser,
  changeInstallation,
  openLocalPull,
  openPull,
  push,
  setAppPermissions,
  setInstalled,
  workflowToken,
};

// Object.keys forgets the keys' type.
const NAMES = Object.keys(ACTIONS) as ActionName[];

function parseInput<Name extends ActionName>(hub: Hub, name: Name, raw: unknown): Input<Name> {
  const parsed = ACTIONS[name][1].safeParse(raw);
  if (!parsed.success) throw new Refusal(400, z.prettifyError(parsed.error));
  const input = parsed.data;
  if ("user" in input) input.user = getAccount(hub, input.user).login;
  // The compiler cannot tie the schema's output to `Name`.
  return input as Input<Name>;
}

export function createControl(hub: Hub): { actions: Actions; control: Hono } {
  let previous: Promise<unknown> = Promise.resolve();

  /** Actions take turns, so two that arrive together cannot claim one number or branch tip. */
  async function perform<Name extends ActionName>(
    name: Name,
    raw: unknown = {},
  ): Promise<Result<Name>> {
    const effect = previous.then(async () => EFFECTS[name](hub, parseInput(hub, name, raw)));
    previous = effect.catch(() => {});
    const result = await effect;
    hub.save();
    await hub.webhooks.flushed();
    return result;
  }

  const control = new Hono();
  for (const name of NAMES) {
    control.post(ACTIONS[name][0], async (c) => {
      try {
        const text = await c.req.text();
        return Response.json((await perform(name, JSON.parse(text || "{}"))) ?? {});
      } catch (error) {
        if (error instanceof SyntaxError)
          return c.json({ error: `The body is not JSON: ${error.message}` }, 400);
        if (error instanceof Refusal)
          return c.json({ error: error.errors?.join(" ") ?? error.message }, 400);
        throw error;
      }
    });
  }
  // Object.fromEntries forgets which result belongs to which name.
  const actions = Object.fromEntries(
    NAMES.map((name) => [name, (raw?: unknown) => perform(name, raw)]),
  ) as Actions;
  return { actions, control };
}
