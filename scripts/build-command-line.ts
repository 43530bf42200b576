import { isBuiltin } from "node:module";
import { join } from "node:path";

import { build, type Metafile } from "esbuild";

import manifest from "../package.json" with { type: "json" };
import { packageRoot } from "../src/cli/package-root.ts";

/** An installed package has no devDependencies, and a lazy import would fail only when it is used. */
function requireDeclaredImports({ outputs }: Metafile): void {
  const isDeclared = (path: string): boolean =>
    Object.keys(manifest.dependencies).some((name) => `${path}/`.startsWith(`${name}/`));
  const missing = Object.values(outputs)
    .flatMap(({ imports }) => imports)
    .filter(({ external, path }) => external && !isBuiltin(path) && !isDeclared(path))
    .map(({ path }) => path);
  if (missing.length === 0) return;
  const names = [...new Set(missing)].join(", ");
  throw new Error(`The command line imports what "dependencies" does not list: ${names}.`);
}

/** `outdir` is as deep as src/cli, with every chunk beside the entry, so that `packageRoot` holds. */
export async function buildCommandLine(outdir: string): Promise<void> {
  const { metafile } = await build({
    entryPoints: [join(packageRoot(), "src/cli/main.ts")],
    outdir,
    bundle: true,
    splitting: true,
    format: "esm",
    platform: "node",
    target: "node22",
    packages: "external",
    loader: { ".md": "text" },
    metafile: true,
  });
  requireDeclaredImports(metafile);
}
