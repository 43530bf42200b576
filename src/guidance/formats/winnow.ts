import { checkConfig } from "../config/check.ts";
import { parseToml } from "../config/toml.ts";
import { parsePolicyFile } from "../policy/policy-file.ts";
import type { Format } from "./format.ts";

export const winnowConfig: Format = {
  kind: "policy",
  path: /^\.winnow\/config\.toml$/i,
  firstOf: [".winnow/config.toml"],
  load({ text }) {
    const toml = parseToml(text);
    return "warning" in toml ? { warnings: [toml.warning] } : checkConfig(toml);
  },
};

export const winnowPolicy: Format = {
  kind: "policy",
  path: /^(?:\.winnow\/policy|steward)\.md$/i,
  firstOf: [".winnow/policy.md", "STEWARD.md"],
  load({ text }) {
    const { stated, warnings } = parsePolicyFile(text);
    return { config: stated, warnings };
  },
};
