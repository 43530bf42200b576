// Builds dashboard/dist unless its inputs are unchanged. wrangler runs this before each build.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { hashOfFiles } from "./hash-of-files.ts";

const root = join(import.meta.dirname, "..");
const stamp = join(root, "dashboard/dist/.vite/inputs");
const hash = hashOfFiles(root, ["dashboard", "src/contract", "package-lock.json"]);

if (!existsSync(stamp) || readFileSync(stamp, "utf8") !== hash) {
  // A test runner sets another value, and Vite would then bundle React's development build.
  process.env.NODE_ENV = "production";
  const { build } = await import("vite");
  await build({ configFile: join(root, "dashboard/vite.config.ts"), logLevel: "warn" });
  writeFileSync(stamp, hash);
}
