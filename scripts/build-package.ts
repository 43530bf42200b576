// Builds what the npm package holds beyond its sources: the command line and the demo's Worker.
// Building the Worker runs wrangler's build command, and so builds the dashboard too.
import { rmSync } from "node:fs";
import { join } from "node:path";

import { buildBundle } from "../sandbox/worker/build.ts";
import { packageRoot } from "../src/cli/package-root.ts";
import { buildCommandLine } from "./build-command-line.ts";

const root = packageRoot();
const [cli, sandbox] = [join(root, "dist/cli"), join(root, "dist/sandbox")];

for (const folder of [cli, sandbox]) rmSync(folder, { recursive: true, force: true });
await buildBundle(root, sandbox);
rmSync(join(sandbox, "modules/worker.js.map"), { force: true });

await buildCommandLine(cli);
