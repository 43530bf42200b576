import { join } from "node:path";

import { build } from "esbuild";

import { packageRoot } from "../src/cli/package-root.ts";

/** `outdir` is as deep as src/cli, with every chunk beside the entry, so that `packageRoot` holds. */
export async function buildCommandLine(outdir: string): Promise<void> {
  await build({
    entryPoints: [join(packageRoot(), "src/cli/main.ts")],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node22",
    packages: "external",
    loader: { ".md": "text" },
  });
}
