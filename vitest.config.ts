import { existsSync, mkdirSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { cloudflareTest, readD1Migrations } from "@cloudflare/vitest-plugin";
import { defineConfig, type Plugin } from "vitest/config";

const migrations = fileURLToPath(new URL("migrations", import.meta.url));

// wrangler.toml is refused without its assets folder, though no test in workerd reads from it.
mkdirSync(new URL("dashboard/dist", import.meta.url), { recursive: true });

/** Does for Node what the `Text` rule of wrangler.toml does for the Worker. */
const markdownAsText: Plugin = {
  name: "markdown-as-text",
  transform: (text, id) =>
    id.endsWith(".md") ? { code: `export default ${JSON.stringify(text)};`, map: null } : null,
};

// Time-outs only catch a hang, so they leave room for a small, busy machine.
const patience = { testTimeout: 120_000, hookTimeout: 120_000 };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        plugins: [markdownAsText],
        test: { name: "unit", include: ["test/unit/**/*.test.ts"], ...patience },
      },
      {
        plugins: [
          cloudflareTest(async () => ({
            wrangler: { configPath: "./wrangler.toml" },
            miniflare: {
              bindings: {
                TEST_MIGRATIONS: existsSync(migrations) ? await readD1Migrations(migrations) : [],
              },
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
      {
        plugins: [markdownAsText],
        test: {
          name: "scenarios",
          include: ["test/scenarios/**/*.test.ts"],
          globalSetup: ["test/support/build-worker.ts"],
          ...patience,
        },
      },
    ],
  },
});
