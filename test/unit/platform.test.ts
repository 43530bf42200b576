import { expect, onTestFinished, test, vi } from "vitest";

import { needsApp } from "../../src/cli/setup/app.ts";
import { dailyCapFor, monthlyCapFor } from "../../src/cli/setup/caps.ts";
import { requiredGrants } from "../../src/github/grants.ts";
import { apiUrlOf } from "../../src/github/host.ts";
import { createLog } from "../../src/platform/log.ts";
import { readVariables } from "../../src/platform/variables.ts";

test.each([
  [{}, "https://api.github.com"],
  [{ GITHUB_URL: "https://GitHub.com/" }, "https://api.github.com"],
  [{ GITHUB_URL: "https://acme.ghe.com" }, "https://api.acme.ghe.com"],
  [{ GITHUB_URL: "https://git.example//" }, "https://git.example/api/v3"],
  [{ GITHUB_API_URL: "https://proxy.example/api/v3/" }, "https://proxy.example/api/v3"],
])("the API of %j is %s", (env, apiUrl) => {
  expect(apiUrlOf(readVariables(env))).toBe(apiUrl);
});

test("an address without its scheme is refused by name", () => {
  expect(() => readVariables({ GITHUB_URL: "git.example:8443" })).toThrow(/GITHUB_URL.*https/);
});

test("an App on github.com hears of merge queues and advisories", () => {
  const hostedOnly = ["merge_group", "repository_advisory"];
  const onServer = requiredGrants("https://git.example").events;
  expect(requiredGrants("https://github.com").events).toEqual([...onServer, ...hostedOnly]);
});

test.each([
  [0, 20, 10],
  [100, 80, 16],
  [1000, 750, 150],
])("%i pull requests a month get caps of $%i and $%i", (count, monthly, daily) => {
  expect([monthlyCapFor(count), dailyCapFor(monthly)]).toEqual([monthly, daily]);
});

test("setup overwrites an App that was half set up by hand only when told to", () => {
  const alreadySet = new Set(["GITHUB_APP_ID", "GITHUB_PRIVATE_KEY", "GITHUB_CLIENT_ID"]);
  expect(() => needsApp(alreadySet)).toThrow(
    /GITHUB_WEBHOOK_SECRET, GITHUB_CLIENT_SECRET.*--new-app/,
  );
  expect(needsApp(alreadySet, true)).toBe(true);
});

test("a parser's error does not bring its input into the log", () => {
  const printed = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => printed.mockRestore());
  try {
    JSON.parse("const rate = 1");
  } catch (error) {
    createLog({ run: "r1" }).error("run.setback", error);
  }
  expect(printed.mock.calls).toEqual([
    ['{"level":"error","event":"run.setback","run":"r1","error":"SyntaxError"}'],
  ]);
});
