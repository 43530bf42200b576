import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";

import { onTestFinished, vi } from "vitest";

/** Starts `npm run sandbox`'s script in a process group of its own, and waits until it is up. */
export async function spawnSandbox(readyFile: string, args: string[] = []) {
  const child = spawn(process.execPath, ["sandbox/main.ts", "--ready", readyFile, ...args], {
    detached: true,
    stdio: ["ignore", "ignore", "inherit"],
  });
  const exited = once(child, "exit");
  async function stop(signal: NodeJS.Signals = "SIGTERM") {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid!, signal);
    await exited;
  }
  onTestFinished(() => stop());

  await vi.waitUntil(() => existsSync(readyFile) || child.exitCode !== null, { timeout: 60_000 });
  const ready: Record<"app" | "control" | "model" | "github" | "webhookSecret", string> =
    JSON.parse(readFileSync(readyFile, "utf8"));
  async function post(path: string, body: unknown = {}) {
    const init = { method: "POST", body: JSON.stringify(body) };
    const response = await fetch(ready.control + path, init);
    return { status: response.status, body: (await response.json()) as any };
  }
  return { ready, post, stop };
}
