import { z } from "zod";

import { Account } from "../contract/vocabulary.ts";

export const User = Account.extend({ isBot: z.boolean() });
export type User = z.infer<typeof User>;

// What GitHub shows in place of a deleted account.
const GHOST: User = { id: 10137, login: "ghost", isBot: false };

/** A user as GitHub's payloads have it. */
export const PayloadUser = Account.extend({ type: z.string().optional() })
  .nullable()
  .transform((user): User => {
    if (!user) return GHOST;
    const { id, login, type } = user;
    return { id, login, isBot: type === "Bot" || login.endsWith("[bot]") };
  });

export function accountOf({ id, login }: Account): Account {
  return { id, login };
}
