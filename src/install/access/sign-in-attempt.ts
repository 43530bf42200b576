import { createHmac, randomBytes } from "node:crypto";

import { EncryptJWT, jwtDecrypt } from "jose";
import { z } from "zod";

import { MINUTE } from "../../platform/time.ts";

export const ATTEMPT_LIFETIME = 10 * MINUTE;

/** What the browser carries to GitHub and back, sealed in a cookie so that nothing is stored. */
const Attempt = z.object({ state: z.string(), verifier: z.string(), next: z.string() });
type Attempt = z.infer<typeof Attempt>;

/** Leaves room in a 4 KB cookie. */
const MAX_NEXT_LENGTH = 2000;

/** Judged after parsing, as a browser reads `/\host` and `/.//host` in ways that text hides. */
export function localPath(next: string | undefined): string {
  const base = "https://winnow.invalid";
  const url = next?.startsWith("/") ? URL.parse(next, base) : null;
  if (url?.origin !== base) return "/";
  const path = url.pathname + url.search + url.hash;
  const isUsable = !/^\/(\/|auth\/)/.test(path) && path.length <= MAX_NEXT_LENGTH;
  return isUsable ? path : "/";
}

function keyOf(appSecret: string): Uint8Array {
  return createHmac("sha256", appSecret).update("sign-in attempt").digest();
}

export function newAttempt(next: string | undefined): Attempt {
  return {
    state: randomBytes(16).toString("base64url"),
    verifier: randomBytes(32).toString("base64url"),
    next: localPath(next),
  };
}

export function sealAttempt(appSecret: string, attempt: Attempt): Promise<string> {
  return new EncryptJWT(attempt)
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .setExpirationTime(new Date(Date.now() + ATTEMPT_LIFETIME))
    .encrypt(keyOf(appSecret));
}

/** Undefined when it has expired, or is not ours. */
export function openAttempt(appSecret: string, sealed: string): Promise<Attempt | undefined> {
  return jwtDecrypt(sealed, keyOf(appSecret)).then(
    ({ payload }) => Attempt.parse(payload),
    () => undefined,
  );
}
