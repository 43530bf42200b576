import { randomBytes } from "node:crypto";

import { now } from "../clock.ts";
import type { Hub } from "./hub.ts";
import type { Token } from "./records.ts";

export const MINUTE = 60_000;

export function newSecret(prefix = "", bytes = 18): string {
  return prefix + randomBytes(bytes).toString("hex");
}

export function issueToken(hub: Hub, token: Token): string {
  hub.state.tokens = [...hub.state.tokens.filter(({ expiresAt }) => expiresAt > now()), token];
  hub.save();
  return token.value;
}

export function findToken({ state }: Hub, value: string | undefined): Token | undefined {
  return state.tokens.find((token) => token.value === value && token.expiresAt > now());
}

/** For codes, which work once. */
export function spendToken(hub: Hub, value: string | undefined): Token | undefined {
  const token = findToken(hub, value);
  hub.state.tokens = hub.state.tokens.filter((other) => other !== token);
  hub.save();
  return token;
}
