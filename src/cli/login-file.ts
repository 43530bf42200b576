import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

import { z } from "zod";

import { Fault } from "../platform/fault.ts";

const Login = z.object({ url: z.string(), token: z.string() });
export type Login = z.infer<typeof Login>;

export function configFolder(): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "winnow");
}

export function loginPath(): string {
  return join(configFolder(), "login.json");
}

export function readLogin(): Login | undefined {
  try {
    return Login.parse(JSON.parse(readFileSync(loginPath(), "utf8")));
  } catch (error) {
    if (error instanceof Error && "code" in error && error.code === "ENOENT") return undefined;
    // The parser's own message could quote the token.
    throw new Fault("invalid", `${loginPath()} cannot be read. Run: winnow login`);
  }
}

/** Written aside and renamed, so that an older file's wider mode is not inherited. */
export function writePrivateFile(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  const staging = `${path}.${crypto.randomUUID()}`;
  writeFileSync(staging, text, { mode: 0o600, flag: "wx" });
  renameSync(staging, path);
}

export function saveLogin(login: Login): void {
  writePrivateFile(loginPath(), `${JSON.stringify(login, null, 2)}\n`);
}

export function forgetLogin(): void {
  rmSync(loginPath(), { force: true });
}
