import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { test as base, expect } from "./support/fixtures.ts";

const test = base.extend<{ pagesUrl: string }>({
  pagesUrl: async ({ sandbox: _running, registryDir }, use) => {
    const flags = [
      "--cwd",
      "dashboard",
      "--ip",
      "127.0.0.1",
      "--port",
      "0",
      "--inspector-port",
      "0",
    ];
    const wrangler = spawn("wrangler", ["pages", "dev", ...flags], {
      env: { ...process.env, WRANGLER_REGISTRY_PATH: registryDir },
      stdio: ["ignore", "pipe", "inherit"],
      detached: true,
    });
    const exited = once(wrangler, "exit");
    const ready = new Promise<string>((resolve, reject) => {
      createInterface(wrangler.stdout).on("line", (line) => {
        const url = /Ready on .*?(http:\/\/[\d.]+:\d+)/.exec(line)?.[1];
        if (url) resolve(url);
      });
      exited.then(() => reject(new Error("wrangler pages dev ended before it was ready.")), reject);
    });
    await use(await ready);
    process.kill(-wrangler.pid!);
    await exited;
  },
});

test("on Pages, a person signs in and saves a setting through the service binding", async ({
  page,
  pagesUrl,
  sandbox,
}) => {
  const response = await page.goto(`${pagesUrl}/settings?tab=budget`);
  expect(response!.headers()["content-security-policy"]).toContain("script-src 'self';");
  await page.getByRole("link", { name: "Sign in with GitHub" }).click();
  await page.locator("a[href*='login=owner']").click();
  await expect(page).toHaveURL(`${pagesUrl}/settings?tab=budget`);

  await page.getByLabel("Monthly cap").fill("321");
  await page.getByRole("button", { name: "Save" }).click();
  await expect(page.getByText("Saved.")).toBeVisible();
  const headers = { cookie: await sandbox.cookie("owner") };
  const settings = await fetch(`${sandbox.url}/api/v1/settings`, { headers });
  expect(await settings.json()).toMatchObject({ budget: { monthly_usd: 321 } });
});
