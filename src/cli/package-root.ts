import { existsSync } from "node:fs";
import { join, resolve } from "node:path";

/** The folder of `wrangler.toml`. This code runs from `src/cli`, or once packed from `dist/cli`. */
export function packageRoot(): string {
  return resolve(import.meta.dirname, "../..");
}

/** False in an installed package, which is built already: npm never packs the lock file. */
export function isCheckout(): boolean {
  return existsSync(join(packageRoot(), "package-lock.json"));
}
