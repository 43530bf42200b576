import { execFile } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { beforeAll, describe, expect, test } from "vitest";

import type { Health } from "../../src/contract/api/health.ts";
import { githubApp } from "../../src/github/app.ts";
import { requiredGrants } from "../../src/github/grants.ts";
import { sendQuery } from "../../src/github/graphql.ts";
import { DAY, HOUR } from "../../src/platform/time.ts";
import { readVariables } from "../../src/platform/variables.ts";
import { CART, openCart, reviewedCart } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

function doctor(args: string[], env: Record<string, string> = {}) {
  const options = { env: { XDG_CONFIG_HOME: join(tmpdir(), crypto.randomUUID()), ...env } };
  return new Promise<{ failed: boolean; stdout: string; stderr: string }>((resolve) => {
    execFile(
      process.execPath,
      ["bin/winnow.js", "doctor", ...args],
      options,
      (error, stdout, stderr) => resolve({ failed: error !== null, stdout, stderr }),
    );
  });
}

/** `failed: cause → fix` */
function said({ checks }: Health, name: string) {
  const check = checks.find((candidate) => candidate.name === name);
  return `${check?.status}: ${check?.message} → ${check?.fix}`;
}

async function diagnosed(name: string) {
  return said((await sandbox.as("owner").get("/doctor")).body, name);
}

function reshapeApp({ permissions, events }: ReturnType<typeof requiredGrants>) {
  const { url } = sandbox;
  const manifest = {
    url,
    redirect_url: url,
    default_permissions: permissions,
    default_events: events,
  };
  return fetch(`${sandbox.github.url}/organizations/acme/settings/apps/new`, {
    method: "POST",
    body: new URLSearchParams({ manifest: JSON.stringify(manifest), login: "owner" }),
    redirect: "manual",
  });
}

describe("with an admin's credentials, doctor names", () => {
  test("an App that is installed nowhere, and the lack of a repository", async () => {
    expect(await diagnosed("installation")).toMatch(/^failed: .*nowhere.*installations\/new/);
    expect(await diagnosed("repositories")).toMatch(/^failed: No repository.*installations\/new/);
    await sandbox.repo();
    await sandbox.settle();
    expect((await sandbox.as("owner").get("/doctor")).body.ok).toBe(true);
  });

  test("a missing permission and a missing event", async () => {
    const all = requiredGrants("https://github.com");
    const events = all.events.filter((event) => event !== "issue_comment");
    await reshapeApp({ permissions: { ...all.permissions, checks: "read" }, events });
    const page = `${sandbox.github.url}/organizations/acme/settings/apps/`;
    expect(await diagnosed("permissions")).toContain(
      `failed: The App lacks checks: write. → Grant it at ${page}`,
    );
    expect(await diagnosed("events")).toContain(
      `failed: The App does not hear issue_comment. → Subscribe at ${page}`,
    );
    expect((await reshapeApp(all)).status).toBe(302);
    expect(await diagnosed("permissions")).toMatch(/^ok/);
  });

  test("an unpriced model, and one that the provider does not know", async () => {
    await sandbox.settings({ models: { judge: "claude-unheard-of" } });
    expect(await diagnosed("prices")).toMatch(
      /^failed: .*claude-unheard-of.*prices.*models\.judge/,
    );
    expect(await diagnosed("key")).toMatch(/no model claude-unheard-of.*models\.judge/);
  });

  test("failing deliveries, until they have been sent again", async () => {
    await sandbox.github.actions.setDeliveryMode({ mode: "fail" });
    await sandbox.repo();
    expect(await diagnosed("deliveries")).toMatch(/^failed: 1 did not arrive/);
    await sandbox.github.actions.setDeliveryMode({ mode: "on" });
    await sandbox.settle({ cron: true });
    expect(await diagnosed("deliveries")).toMatch(/^ok/);
  });
});

describe("a running install", () => {
  test("logs JSON that leads from a delivery to its run, with no secret or source code", async () => {
    const { clientSecret, webhookSecret } = sandbox.github.credentials;
    const message = `Unexpected ${webhookSecret}`;
    sandbox.github.faults.add({
      method: "POST",
      path: "/reviews$",
      status: 403,
      times: 1,
      message,
    });
    await openCart(sandbox);
    await sandbox.settle();

    const lines = sandbox.worker.log.lines.map((line) => JSON.parse(line.message));
    const asked = lines.find(({ event }) => event === "run.asked");
    expect(asked).toMatchObject({ level: "info", delivery: expect.any(String), pull: 1 });
    expect(lines).toContainEqual(
      expect.objectContaining({ run: asked.run, error: expect.stringContaining("[redacted]") }),
    );
    const code = CART.split("\n")[1]!.trim();
    for (const hidden of [clientSecret, webhookSecret, sandbox.model.apiKey, "ghs_", code]) {
      expect(sandbox.worker.log.text()).not.toContain(hidden);
    }
  });

  test("keeps snapshots for a day, journals for 30, and nothing else is removed", async () => {
    await reviewedCart(sandbox);
    await sandbox.bucket.put("revisions/kept", "text");
    async function foldersAfter(ms: number) {
      await sandbox.settle({ cron: new Date(Date.now() + ms) });
      const { delimitedPrefixes } = await sandbox.bucket.list({ delimiter: "/" });
      return [...delimitedPrefixes];
    }
    expect(await foldersAfter(DAY - HOUR)).toEqual(["journals/", "revisions/", "snapshots/"]);
    expect(await foldersAfter(DAY + HOUR)).toEqual(["journals/", "revisions/"]);
    expect(await foldersAfter(30 * DAY - HOUR)).toEqual(["journals/", "revisions/"]);
    expect(await foldersAfter(30 * DAY + HOUR)).toEqual(["revisions/"]);
  });

  test("finds an Enterprise Server's GraphQL address, in a dry run too", async () => {
    await sandbox.repo();
    const { appId, privateKey } = sandbox.github.credentials;
    const env = {
      GITHUB_URL: sandbox.github.url,
      GITHUB_APP_ID: appId,
      GITHUB_PRIVATE_KEY: privateKey,
    };
    const app = githubApp(env, readVariables(env));
    const { data } = await app.asApp().request("GET /app/installations");
    await sendQuery(app.installation(data[0]!.id), "query { __typename }", {});
    expect(sandbox.github.log.at(-1)).toMatchObject({ path: "/graphql", status: 200 });
  });
});

describe("when keys are refused, doctor --json names", () => {
  let health: Health;
  let modelCalls: number;

  beforeAll(async () => {
    const WINNOW_TOKEN = await sandbox.token("owner", ["admin"]);
    const { privateKey } = generateKeyPairSync("rsa", { modulusLength: 2048 });
    const GITHUB_PRIVATE_KEY = privateKey.export({ type: "pkcs1", format: "pem" }).toString();
    await sandbox.restart({ vars: { GITHUB_PRIVATE_KEY, ANTHROPIC_API_KEY: "a-made-up-key" } });
    health = JSON.parse(
      (await doctor(["--json"], { WINNOW_URL: sandbox.url, WINNOW_TOKEN })).stdout,
    );
    modelCalls = sandbox.model.log.length;
  });

  test("a private key that is not the App's", () => {
    expect(said(health, "app")).toMatch(/^failed: GitHub rejects.*secret put GITHUB_PRIVATE_KEY/);
  });

  test("a rejected model key, without calling a model", () => {
    expect(said(health, "key")).toMatch(/^failed: .*rejects.*secret put ANTHROPIC_API_KEY/);
    expect(modelCalls).toBe(0);
  });
});

describe("with only an address, doctor names", () => {
  let result: Awaited<ReturnType<typeof doctor>>;

  beforeAll(async () => {
    const unset = { GITHUB_CLIENT_SECRET: "", ADMIN_USER_IDS: "", DRY_RUN: "" };
    await sandbox.restart({ vars: { ...unset, GITHUB_PRIVATE_KEY: "not a key" } });
    await sandbox.db.prepare("delete from d1_migrations").run();
    result = await doctor([sandbox.url]);
  });

  test.each([
    ["a missing secret", /failed .*GITHUB_CLIENT_SECRET: Not set.\n.*put GITHUB_CLIENT_SECRET/],
    ["pending migrations", /failed .*Not applied: 0000.*\n.*d1 migrations apply/],
    ["an unreadable private key", /failed .*Not a PEM.*\n.*put GITHUB_PRIVATE_KEY < key.pem/],
    ["DRY_RUN", /notice .*DRY_RUN: On.*\n.*echo 0 .*put DRY_RUN/],
    ["the lack of an admin", /notice .*ADMIN_USER_IDS: Not set.*\n.*put ADMIN_USER_IDS/],
    ["what it could not check", /notice .*were not checked.*\n.*winnow login/],
  ])("%s", (_, causeAndFix) => {
    expect(result.stdout).toMatch(causeAndFix);
    expect(result.failed).toBe(true);
  });

  test("an address that is no install, in one line", async () => {
    expect((await doctor([sandbox.github.url])).stderr).toMatch(
      /^winnow: .*not as Winnow does.\n$/,
    );
  });
});
