import { expect, onTestFinished, test, vi } from "vitest";

import { gitIn } from "../../../src/cli/checkout/git.ts";
import { readLocalChange } from "../../../src/cli/checkout/local-change.ts";
import { checkout, scratch } from "../../support/command-line.ts";

test.each([
  ["main", undefined, /base branch main, which GITHUB_BASE_REF names, was not fetched/],
  [undefined, undefined, /shallow, so perhaps the base was not fetched/],
  [undefined, "origin/main", /shallow, so perhaps it was not fetched/],
])("a shallow clone says that its base (%s, %s) is missing", async (variable, base, cause) => {
  const repo = checkout({ "a.ts": "a\n" });
  repo.git("switch", "--quiet", "--create", "feature");
  repo.commit({ "b.ts": "b\n" });
  const { dir } = scratch();
  repo.git("clone", "--quiet", "--depth=1", `file://${repo.dir}`, dir);
  vi.stubEnv("GITHUB_BASE_REF", variable);
  onTestFinished(() => void vi.unstubAllEnvs());

  await expect(readLocalChange(gitIn(dir), { base })).rejects.toThrow(cause);
});
