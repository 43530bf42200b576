import { hkdfSync } from "node:crypto";

import { compactDecrypt, CompactEncrypt } from "jose";

import { Fault } from "../platform/fault.ts";

/** What can be sent in an `Authorization` header. Gateways issue keys without Anthropic's prefix. */
const KEY_FORM = /^[\x21-\x7e]{8,500}$/;

/** One for each person, so that a sealed key copied to another row does not open. */
function encryptionKey(appSecret: string, userId: number): Uint8Array {
  return new Uint8Array(hkdfSync("sha256", appSecret, "", `winnow personal key ${userId}`, 32));
}

export async function sealKey(appSecret: string, userId: number, apiKey: string): Promise<string> {
  const key = apiKey.trim();
  if (!KEY_FORM.test(key)) {
    throw new Fault("invalid", "An API key is 8 to 500 ASCII characters, with no spaces.");
  }
  return new CompactEncrypt(new TextEncoder().encode(key))
    .setProtectedHeader({ alg: "dir", enc: "A256GCM" })
    .encrypt(encryptionKey(appSecret, userId));
}

export async function openKey(appSecret: string, userId: number, sealed: string): Promise<string> {
  try {
    const { plaintext } = await compactDecrypt(sealed, encryptionKey(appSecret, userId));
    return new TextDecoder().decode(plaintext);
  } catch (cause) {
    const message =
      "Your Anthropic key cannot be read, as happens when APP_SECRET changes. Connect it again under Settings.";
    throw new Fault("conflict", message, { cause });
  }
}
