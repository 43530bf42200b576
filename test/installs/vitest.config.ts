import { defineConfig } from "vitest/config";

import { scenarios } from "../../vitest.config.ts";

export default defineConfig({
  ...scenarios,
  test: { ...scenarios.test, name: "installs", include: ["test/installs/*.test.ts"] },
});
