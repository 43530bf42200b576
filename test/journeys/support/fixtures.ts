import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { test as base, expect } from "@playwright/test";

import { type Sandbox, startSandbox } from "../../../sandbox/sandbox.ts";

interface Fixtures {
  /** Shared by all journeys, and reset after each as between scenarios. */
  sandbox: Sandbox;
  /** Gives the browser that person's session. */
  signIn: (user?: string) => Promise<void>;
  /** The browser logs each refused request as an error. This expects those with one status. */
  allowStatus: (status: number | "offline") => void;
}

export const test = base.extend<Fixtures, { registryDir: string; sharedSandbox: Sandbox }>({
  registryDir: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads the pattern for dependencies.
    async ({}, use) => {
      const folder = mkdtempSync(join(tmpdir(), "winnow-registry-"));
      await use(folder);
      rmSync(folder, { recursive: true, force: true });
    },
    { scope: "worker" },
  ],

  sharedSandbox: [
    async ({ registryDir }, use) => {
      const sandbox = await startSandbox({ registryDir });
      await use(sandbox);
      await sandbox.close();
    },
    { scope: "worker", timeout: 240_000 },
  ],

  sandbox: async ({ sharedSandbox }, use) => {
    await use(sharedSandbox);
    await sharedSandbox.reset();
  },

  baseURL: ({ sandbox }, use) => use(sandbox.url),

  signIn: ({ context, sandbox }, use) =>
    use(async (user = "owner") => {
      const [name, value] = (await sandbox.cookie(user)).split("=");
      await context.addCookies([{ name: name!, value: value!, url: sandbox.url }]);
    }),

  allowStatus: [
    async ({ context, sandbox }, use) => {
      const errors: string[] = [];
      const allowed: string[] = [];
      // A violation that a library catches is never logged by the browser itself.
      await context.addInitScript(`addEventListener("securitypolicyviolation", (event) =>
        console.error("Policy violation:", event.violatedDirective, event.blockedURI))`);
      context.on("weberror", (error) => errors.push(String(error.error().stack)));
      context.on("console", (message) => {
        const { url } = message.location();
        if (message.type() !== "error" || url.startsWith(sandbox.github.url)) return;
        errors.push(`${message.text()} ${url}`);
      });
      await use((status) =>
        allowed.push(
          status === "offline"
            ? "ERR_INTERNET_DISCONNECTED"
            : `responded with a status of ${status}`,
        ),
      );
      const unexpected = errors.filter((error) => !allowed.some((text) => error.includes(text)));
      expect(unexpected, "errors on the browser's console").toEqual([]);
    },
    { auto: true },
  ],
});

export { expect };
