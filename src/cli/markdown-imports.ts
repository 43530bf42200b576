import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";

/** Does for a checkout what the `Text` rule of wrangler.toml does for the Worker. */
export function allowMarkdownImports(): void {
  registerHooks({
    load(url, context, nextLoad) {
      if (!url.endsWith(".md")) return nextLoad(url, context);
      const source = `export default ${JSON.stringify(readFileSync(new URL(url), "utf8"))};`;
      return { format: "module", source, shortCircuit: true };
    },
  });
}
