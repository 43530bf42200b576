import { queryOptions } from "@tanstack/react-query";
import { createContext, use } from "react";
import type { z } from "zod";

import { getMe, SessionProbe } from "../../src/contract/api/access.ts";
import { call, hasStatus, SESSION_KEY } from "./api.ts";

export type Me = z.output<typeof getMe.output>;

/** Null when nobody is signed in. */
async function readSession(): Promise<Me | null> {
  // Asked first, because a browser logs the 401 of /me as an error on every visitor's console.
  const probe = await fetch("/auth/session");
  if (probe.ok && !SessionProbe.parse(await probe.json()).hasCookie) return null;
  try {
    return await call(getMe, {});
  } catch (error) {
    if (hasStatus(error, 401)) return null;
    throw error;
  }
}

export const sessionQuery = queryOptions({
  queryKey: SESSION_KEY,
  queryFn: readSession,
  // Signed out, each return to this tab asks again, since one can sign in from another.
  staleTime: ({ state }) => (state.data ? 60_000 : 0),
});

export async function signOut(): Promise<void> {
  const response = await fetch("/auth/logout", { method: "POST" });
  if (!response.ok)
    throw new Error(`You are still signed in (HTTP ${response.status}). Try again.`);
  // A new document, so that nothing of this person's stays in memory.
  location.assign("/");
}

export const MeContext = createContext<Me | null>(null);

export function useMe(): Me {
  const me = use(MeContext);
  if (!me) throw new Error("useMe needs a signed-in page.");
  return me;
}
