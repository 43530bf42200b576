import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/contract/*.test.ts"],
    globalSetup: ["test/support/build-worker.ts"],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
