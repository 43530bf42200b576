#!/usr/bin/env node
// Plain JavaScript, so that it starts on a Node that cannot run the TypeScript behind it.
import { fileURLToPath } from "node:url";

import { handOver, recentNode } from "./node-runtime.js";

const main = new URL("../src/cli/main.ts", import.meta.url);
const node = recentNode();

if (node === process.execPath) await import(main.href);
else handOver(node, [fileURLToPath(main), ...process.argv.slice(2)], process.env);
