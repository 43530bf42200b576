// Builds what the npm package holds beyond its sources: the command line and the demo's Worker.
// Building the Worker runs wrangler's build command, and so builds the dashboard too.
import { rmSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

import { buildBundle } from "../sandbox/worker/build.ts";
import { packageRoot } from "../src/cli/package-root.ts";

const root = packageRoot();
const [cli, sandbox] = [join(root, "dist/cli"), join(root, "dist/sandbox")];

for (const folder of [cli, sandbox]) rmSync(folder, { recursive: true, force: true });
await buildBundle(root, sandbox);
rmSync(join(sandbox, "modules/worker.js.map"), { force: true });

await build({
  entryPoints: [join(root, "src/cli/main.ts")],
  // As deep as src/cli, with every chunk beside the entry, so that `packageRoot` holds in both.
  outdir: cli,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node22",
  packages: "external",
  loader: { ".md": "text" },
});
