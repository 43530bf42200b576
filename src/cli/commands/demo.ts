import { join } from "node:path";

import type { Command } from "commander";

import { type DemoOptions, runDemo } from "../../../sandbox/demo/demo.ts";
import { isCheckout, packageRoot } from "../package-root.ts";

export function define(command: Command): void {
  command
    .option("--repo <dir>", "review a change in this git repository, which is only read")
    .option("--base <ref>", "the commit that the change starts from")
    .option("--head <ref>", "the commit that it ends at (default: HEAD)")
    .option("--once", "stop once the review is printed")
    .option("--stand-in", "use the stand-in model even if ANTHROPIC_API_KEY is set")
    .action(({ standIn, ...options }: DemoOptions & { standIn?: boolean }) =>
      runDemo({
        ...options,
        realModelKey: standIn ? undefined : process.env.ANTHROPIC_API_KEY?.trim(),
        realModelUrl: process.env.ANTHROPIC_BASE_URL?.trim(),
        bundleDir: isCheckout() ? undefined : join(packageRoot(), "dist/sandbox"),
      }),
    );
}
