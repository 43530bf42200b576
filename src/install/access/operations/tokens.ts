import { z } from "zod";

import * as api from "../../../contract/api/access.ts";
import { commit } from "../../../platform/database.ts";
import { Fault } from "../../../platform/fault.ts";
import { isoTime } from "../../../platform/time.ts";
import { operation } from "../../operations/operation.ts";
import { pageOf, readCursor } from "../../operations/paging.ts";
import { authorize } from "../actor.ts";
import { deleteToken, issueToken, readTokens, type Token, tokenById } from "../tokens.ts";

function present(token: Token): api.ApiToken {
  return {
    ...token,
    createdAt: isoTime(token.createdAt),
    lastUsedAt: token.lastUsedAt === null ? null : isoTime(token.lastUsedAt),
  };
}

function auditedFields({ name, scopes, owner }: Token): object {
  return { name, scopes, owner: owner.login };
}

export const createToken = operation(
  api.createToken,
  { scope: "read", person: true },
  async (input, { db, actor, audit }) => {
    const scopes = [...new Set(input.scopes)];
    for (const scope of scopes) authorize(actor, { scope }, `Granting the ${scope} scope`);
    const request = { name: input.name, scopes, owner: actor.account };
    const { token, secret, statement } = issueToken(db, request);
    await commit(db, [
      statement,
      audit({
        action: "token.create",
        subject: token.id,
        before: null,
        after: auditedFields(token),
      }),
    ]);
    return { token: secret, ...present(token) };
  },
);

export const listTokens = operation(
  api.listTokens,
  { scope: "read", person: true },
  async ({ cursor, limit }, { db, actor }) => {
    const tokens = await readTokens(db, {
      ownerId: actor.isAdmin ? undefined : actor.account.id,
      before: readCursor(z.tuple([z.int(), z.string()]), cursor),
      limit: limit + 1,
    });
    const { rows, nextCursor } = pageOf(tokens, limit, (token) => [token.createdAt, token.id]);
    return { tokens: rows.map(present), nextCursor };
  },
);

export const revokeToken = operation(
  api.revokeToken,
  { scope: "read", person: true },
  async ({ id }, { db, actor, audit }) => {
    const token = await tokenById(db, id);
    if (!token || (token.owner.id !== actor.account.id && !actor.isAdmin)) {
      throw new Fault("not_found", `You have no token with the id ${id}.`);
    }
    await commit(db, [
      deleteToken(db, id),
      audit({ action: "token.revoke", subject: id, before: auditedFields(token), after: null }),
    ]);
    return present(token);
  },
);
