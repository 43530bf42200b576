import * as api from "../../contract/api/spend.ts";
import type { PersonalKeyStatus } from "../../contract/spend.ts";
import type { Context } from "../../install/operations/context.ts";
import { operation } from "../../install/operations/operation.ts";
import { commit } from "../../platform/database.ts";
import { requireSecret } from "../../platform/variables.ts";
import { connectPersonalKey, disconnectPersonalKey, personalKeyStatus } from "../personal-keys.ts";

const IN_PERSON = { scope: "read", person: true } as const;

async function audited(
  { db, actor, audit }: Context,
  action: string,
  change: (userId: number) => Promise<unknown>,
): Promise<PersonalKeyStatus> {
  const { id, login } = actor.account;
  const before = await personalKeyStatus(db, id);
  await change(id);
  const after = await personalKeyStatus(db, id);
  if (before.connected || after.connected) {
    await commit(db, [audit({ action, subject: login, before, after })]);
  }
  return after;
}

export const getKey = operation(api.getPersonalKey, { scope: "read" }, (_input, { db, actor }) =>
  personalKeyStatus(db, actor.account.id),
);

export const connectKey = operation(api.connectPersonalKey, IN_PERSON, ({ apiKey }, context) => {
  const appSecret = requireSecret(context.install.env, "APP_SECRET");
  return audited(context, "key.connect", (id) =>
    connectPersonalKey(context.db, appSecret, id, apiKey),
  );
});

export const removeKey = operation(api.removePersonalKey, IN_PERSON, (_input, context) =>
  audited(context, "key.remove", (id) => disconnectPersonalKey(context.db, id)),
);
