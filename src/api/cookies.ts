import type { Context } from "hono";
import { getCookie, setCookie } from "hono/cookie";

import { SECOND } from "../platform/time.ts";

type CookieName = "session" | "sign_in";

function isSecure(c: Context): boolean {
  return c.req.url.startsWith("https:");
}

/** The prefix stops a sibling subdomain from planting the cookie. Browsers allow it on HTTPS only. */
function fullName(c: Context, name: CookieName): string {
  return `${isSecure(c) ? "__Host-" : ""}winnow_${name}`;
}

export function readCookie(c: Context, name: CookieName): string | undefined {
  return getCookie(c, fullName(c, name));
}

export function writeCookie(c: Context, name: CookieName, value: string, lifetime: number): void {
  setCookie(c, fullName(c, name), value, {
    path: "/",
    httpOnly: true,
    secure: isSecure(c),
    // Strict would withhold it on the way back from GitHub, and on links in pull requests.
    sameSite: "Lax",
    maxAge: lifetime / SECOND,
  });
}

export function clearCookie(c: Context, name: CookieName): void {
  writeCookie(c, name, "", 0);
}
