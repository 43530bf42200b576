import { defineConfig } from "vitest/config";

import { scenarios } from "../../vitest.config.ts";

export default defineConfig({
  ...scenarios,
  test: { ...scenarios.test, name: "release", include: ["test/release/*.test.ts"] },
});
