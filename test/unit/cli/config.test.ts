import { expect, test } from "vitest";

import { checkout, winnow } from "../../support/command-line.ts";

test("config check shows what the working files put in force, and exits with 1 on a mistake", async () => {
  const { dir, write } = checkout({ "REVIEW.md": "A rule.", "api/AGENTS.md": "Use tabs." });
  write({ ".winnow/config.toml": 'effort = "deep"\r\nagentFiles = true\r\n' });
  const good = await winnow(["config", "check", "a.ts"], { cwd: `${dir}/api` });
  expect(good.stdout).toMatch(/effort +deep \(.winnow\/config.toml\).*read +api\/AGENTS.md/s);
  expect(good.status).toBe(0);

  write({ ".winnow/config.toml": '\nefort = "deep"' });
  const bad = await winnow(["config", "check", "--json"], { cwd: dir });
  expect(JSON.parse(bad.stdout).settings.effort).toEqual({ value: "auto", from: "default" });
  expect(bad).toMatchObject({ status: 1, stderr: expect.stringContaining("config.toml: line 2") });
});
