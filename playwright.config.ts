import { defineConfig } from "@playwright/test";

import { findChromium } from "./scripts/find-chromium.ts";

export default defineConfig({
  testDir: "test/journeys",
  testMatch: "*.journey.ts",
  // One worker, so that every journey shares one sandbox and one browser.
  workers: 1,
  // Time-outs only catch a hang, so they leave room for a small, busy machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    reducedMotion: "reduce",
    screenshot: "only-on-failure",
    launchOptions: { executablePath: findChromium() },
  },
});
