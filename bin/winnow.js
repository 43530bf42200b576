#!/usr/bin/env node
// Plain JavaScript, so that it starts on a Node that cannot run the TypeScript behind it.
import module from "node:module";
import { fileURLToPath } from "node:url";

import { installMissingDependencies, isCheckout } from "./checkout.js";
import { handOver, OFFLINE_WRANGLER, recentNode } from "./node-runtime.js";

// Node strips no types under node_modules, so an installed package runs its bundle.
const main = new URL(isCheckout ? "../src/cli/main.ts" : "../dist/cli/main.js", import.meta.url);
const node = recentNode();

if (isCheckout) installMissingDependencies();
Object.assign(process.env, { ...OFFLINE_WRANGLER, ...process.env });
if (node === process.execPath) {
  module.enableCompileCache();
  await import(main.href);
} else {
  handOver(node, [fileURLToPath(main), ...process.argv.slice(2)], process.env);
}
