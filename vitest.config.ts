import { fileURLToPath } from "node:url";

import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig, type Plugin } from "vitest/config";

const migrations = fileURLToPath(new URL("migrations", import.meta.url));

/** Does for Node what the `Text` rule of wrangler.toml does for the Worker. */
const markdownAsText: Plugin = {
  name: "markdown-as-text",
  transform: (text, id) =>
    id.endsWith(".md") ? { code: `export default ${JSON.stringify(text)};`, map: null } : null,
};

// Time-outs only catch a hang, so they leave room for a small, busy machine.
const patience = { testTimeout: 180_000, hookTimeout: 180_000 };

// No test mocks a module, so files can share a process and load Miniflare once.
const inNode = { ...patience, isolate: false, restoreMocks: true, unstubEnvs: true };

export const scenarios = {
  plugins: [markdownAsText],
  test: {
    name: "scenarios",
    include: ["test/scenarios/**/*.test.ts"],
    globalSetup: ["test/support/build-worker.ts"],
    ...inNode,
  },
};

export default defineConfig({
  test: {
    // One more than a small machine has cores, as some scenarios wait for a retry or a lease.
    maxWorkers: 3,
    projects: [
      {
        plugins: [markdownAsText],
        test: { name: "unit", include: ["test/unit/**/*.test.ts"], ...inNode },
      },
      {
        plugins: [
          // Only D1: with wrangler.toml, each file would transform the whole Worker.
          cloudflareTest(async () => ({
            miniflare: {
              compatibilityDate: "2026-12-01",
              compatibilityFlags: ["nodejs_compat"],
              d1Databases: ["DB"],
              bindings: { TEST_MIGRATIONS: await readD1Migrations(migrations) },
            },
          })),
        ],
        test: {
          name: "worker",
          include: ["test/worker/**/*.test.ts"],
          setupFiles: ["test/support/apply-migrations.ts"],
          ...patience,
        },
      },
      scenarios,
    ],
  },
});
