import { spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { afterAll, beforeAll, beforeEach, expect, test } from "vitest";

import { StandInCloudflare } from "../../sandbox/cloudflare/account.ts";
import { startGitHub, type StandInGitHub } from "../../sandbox/github/server.ts";
import { startModel, type StandInModel } from "../../sandbox/model/server.ts";
import { Repo } from "../../sandbox/scenario/repo.ts";
import { writeSettings } from "../../sandbox/settings.ts";
import { settle } from "../../sandbox/settle.ts";
import { createToken, signIn } from "../../sandbox/sign-in.ts";
import { currentBundle, readBundle } from "../../sandbox/worker/bundle.ts";
import { CART, NULL_CHECK } from "../support/cart.ts";

// One install goes through these tests in order, from an empty account to a posted review.

const folder = fs.mkdtempSync(join(tmpdir(), "winnow-setup-"));
const configFolder = join(folder, "winnow");
const PAGES = "https://winnow.pages.example";
let github: StandInGitHub;
let model: StandInModel;
let cloudflare: StandInCloudflare;
let served: Awaited<ReturnType<StandInCloudflare["serve"]>>;
const submitted: { action: string; manifest: any; strayStatus: number }[] = [];

beforeAll(async () => {
  github = await startGitHub({ stateDir: join(folder, "github") });
  model = await startModel();
  cloudflare = new StandInCloudflare({
    bundle: readBundle(await currentBundle()),
    storageDir: join(folder, "worker"),
    allowedOrigins: [github.url, new URL(model.url).origin],
  });
  served = await cloudflare.serve();
});

beforeEach(() => {
  cloudflare.refuse = () => undefined;
  cloudflare.declinesDeploy = false;
  cloudflare.calls.length = 0;
});

afterAll(async () => {
  await Promise.all([served.close(), github.close(), model.close()]);
  fs.rmSync(folder, { recursive: true, force: true });
});

/** What a person and their browser do with the address that setup prints. */
async function createAppInBrowser(url: string) {
  const page = await (await fetch(url)).text();
  const action = /action="([^"]+)"/.exec(page)![1]!;
  const manifest = /value="([^"]+)"/.exec(page)![1]!.replaceAll("&quot;", '"');
  const stray = await fetch(new URL("/created?code=other&state=other", url));
  submitted.push({ action, manifest: JSON.parse(manifest), strayStatus: stray.status });
  await fetch(action, { method: "POST", body: new URLSearchParams({ manifest, login: "owner" }) });
}

async function run(args: string[], env: Record<string, string> = {}) {
  const child = spawn(process.execPath, args, {
    env: {
      ...served.env,
      NODE_COMPILE_CACHE: join(folder, "compiled"),
      XDG_CONFIG_HOME: folder,
      ANTHROPIC_API_KEY: model.apiKey,
      ...env,
    },
    stdio: ["ignore", "pipe", "pipe"],
  });
  let output = "";
  let browser: Promise<void> | undefined;
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output += chunk;
      const url = /Create the GitHub App: (\S+)\n/.exec(output)?.[1];
      if (url) browser ??= createAppInBrowser(url).catch(() => void child.kill());
    });
  }
  const [status] = await once(child, "close");
  await browser;
  return { status, output };
}

function setup(extra: string[] = [], env: Record<string, string> = {}) {
  // Without --github-api-url, the Worker has to find an Enterprise Server's /api/v3 itself.
  const addresses = ["--github-url", `${github.url}/`, "--anthropic-url", model.url];
  const owner = extra.includes("--personal") ? [] : ["--org", "acme"];
  const answers = "--admin @owner --pull-requests 400 --no-open".split(" ");
  const flags = [...addresses, ...owner, ...answers, "--pages-url", PAGES, ...extra];
  return run(["bin/winnow.js", "setup", ...flags], env);
}

const changes = () =>
  cloudflare.calls
    .map(({ args }) => args.slice(0, 2).join(" "))
    .filter((command) => ["deploy", "d1 migrations", "secret bulk"].includes(command));
const progressFile = () => join(configFolder, fs.readdirSync(configFolder)[0]!);
const storedSettings = async () =>
  (await cloudflare.worker.db.prepare("select key, value from settings order by key").raw()).map(
    (row: unknown[]) => row.join("="),
  );

test("a bad flag is refused by name before anything is deployed", async () => {
  const { status, output } = await setup(["--monthly-usd", "lots"]);
  expect([status, output]).toEqual([1, "winnow: --monthly-usd: must be a number\n"]);
  expect((await setup(["--exempt-authors", "x'); --"])).output).toContain("must be logins");
  expect(cloudflare.calls).toEqual([]);
});

test("an account that is not ready stops setup with the fix", async () => {
  const { accounts } = cloudflare;
  cloudflare.accounts = [];
  expect((await setup()).output).toMatch(/not signed in to Cloudflare.*wrangler login/);
  cloudflare.accounts = [...accounts, { id: "second", name: "Second" }];
  cloudflare.refuse = ({ args }) => (args[0] === "r2" ? "Please enable R2" : undefined);
  expect((await setup(["--account", "Second"])).output).toContain("/second/r2/overview");
  cloudflare.accounts = accounts;
  expect(changes()).toEqual([]);
});

test("a first install deploys, then migrates, and stores no key that the provider rejects", async () => {
  const { status, output } = await setup([], { ANTHROPIC_API_KEY: "a-made-up-key" });
  expect([status, output]).toEqual([1, expect.stringContaining("rejects that API key")]);
  expect(changes()).toEqual(["deploy", "d1 migrations"]);
});

test("the manifest asks for a private App that may write only reviews and checks", async () => {
  github.faults.add({ path: "/conversions$", status: 502, times: 1 });
  const { output } = await setup();
  expect(output).toContain("GitHub answered 502");
  expect(output).toMatch(/only members of acme sign in.*winnow setup --public/);

  const [{ action, manifest, strayStatus }] = submitted as [(typeof submitted)[0]];
  expect(strayStatus).toBe(400);
  expect(action).toContain(`${github.url}/organizations/acme/settings/apps/new?state=`);
  expect(manifest).toMatchObject({
    public: false,
    callback_urls: [`${cloudflare.worker.url}/auth/callback`, `${PAGES}/auth/callback`],
  });
  expect(manifest.default_permissions).toEqual({
    checks: "write",
    contents: "read",
    issues: "read",
    metadata: "read",
    pull_requests: "write",
  });
  expect(await storedSettings()).toEqual(["budget.daily_usd=60", "budget.monthly_usd=300"]);
});

test("credentials that Cloudflare did not take wait in a private file", async () => {
  cloudflare.refuse = ({ args }) => (args[1] === "bulk" ? "Service unavailable" : undefined);
  const { status, output } = await setup();
  expect([status, output]).toEqual([1, expect.stringContaining(progressFile())]);
  expect(fs.readFileSync(progressFile(), "utf8")).toContain(github.credentials.clientSecret);
  expect(fs.statSync(progressFile()).mode & 0o777).toBe(0o600);
});

test("the next run finishes with the same App, and leaves no secret behind", async () => {
  const { status, output } = await setup();
  expect([status, output]).toEqual([0, expect.stringMatching(/DRY_RUN is on[^]*setup --live/)]);
  expect(output).toMatch(/Choose the repositories to review: \S+\/installations\/new/);
  expect(output).toMatch(/Anthropic's own GitHub Action also answers to @claude.*--handle/);
  expect(submitted).toHaveLength(1);
  expect(cloudflare.secrets).toMatchObject({ ADMIN_USER_IDS: "1", GITHUB_URL: github.url });

  const { clientSecret, webhookSecret } = github.credentials;
  const commandLines = JSON.stringify(cloudflare.calls.map(({ args }) => args));
  const exposed = output + commandLines + fs.readFileSync(progressFile(), "utf8");
  for (const secret of [clientSecret, webhookSecret, model.apiKey, "PRIVATE KEY"]) {
    expect(exposed).not.toContain(secret);
  }
  expect(fs.readdirSync(configFolder)).toHaveLength(1);
});

test("an upgrade migrates first, and changes nothing that it was not told to", async () => {
  const before = { ...cloudflare.secrets };
  await writeSettings(cloudflare.worker.db, { budget: { monthly_usd: 75 } });
  const { status, output } = await setup(["--live", "--admin", "writer"]);
  expect([status, output]).toEqual([0, expect.stringContaining("DRY_RUN is off")]);
  expect(changes()).toEqual(["d1 migrations", "deploy", "secret bulk"]);
  expect(cloudflare.secrets).toEqual({ ...before, DRY_RUN: "0" });
  expect(await storedSettings()).toContain("budget.monthly_usd=75");
});

test("npm run deploy leaves the old Worker running when a migration fails", async () => {
  cloudflare.refuse = ({ args }) => (args[1] === "migrations" ? "no such column" : undefined);
  const { status, output } = await run(["scripts/deploy.ts"]);
  expect([status, output]).toEqual([1, expect.stringContaining("no such column")]);
  expect(changes()).toEqual(["d1 migrations"]);
});

test("npm run deploy fails when wrangler's question is declined", async () => {
  cloudflare.declinesDeploy = true;
  const { status, output } = await run(["scripts/deploy.ts"]);
  expect([status, output]).toEqual([1, expect.stringContaining("wrangler deployed nothing")]);
  expect(output).not.toContain("Deployed and migrated");
});

test("on what setup stored, the Worker reviews a pull request and doctor finds no fault", async () => {
  const { worker } = cloudflare;
  model.script({ findings: [NULL_CHECK] });
  await github.actions.createRepo({ repo: "acme/shop" });
  const pull = await new Repo(github, "acme/shop").openPull({ files: { "cart.ts": CART } });
  await settle(worker, github, {});
  expect(pull.inlineComments()).toMatchObject([{ path: "cart.ts", line: 2 }]);
  expect(pull.checks()).not.toEqual([]);
  expect(github.log.filter(({ status }) => status === 403)).toEqual([]);
  expect(JSON.stringify([pull.reviews(), pull.checks()])).not.toContain("//github.com");

  const WINNOW_TOKEN = await createToken(worker.url, await signIn(worker.url, "owner"), ["admin"]);
  const doctor = await run(["bin/winnow.js", "doctor", worker.url], { WINNOW_TOKEN });
  expect(doctor).toEqual({ status: 0, output: expect.stringMatching(/^(ok .*\n){7}$/) });
});

test("flags set the handle, agent files and bots, and keep whoever is listed already", async () => {
  const { id } = await github.actions.addUser({ login: "updater[bot]", role: "none" });
  await writeSettings(cloudflare.worker.db, { access: { gate_exempt: [99] } });
  const bots = ["--review-authors", "other[bot]", "--exempt-authors", "@updater[bot], 99 77"];
  const flags = ["--handle", "@sieve", "--agent-files", "--resolve-threads", ...bots];
  const { status, output } = await setup(flags);
  expect([status, output]).toEqual([0, expect.stringMatching(/Contents.*winnow\/permissions/)]);
  expect(cloudflare.secrets.MENTION_HANDLES).toBe("sieve,winnow");
  expect(await storedSettings()).toEqual(
    expect.arrayContaining([
      `access.gate_exempt=[99,${id},77]`,
      "access.review_authors=[6]",
      "repository_defaults.agentFiles=true",
    ]),
  );

  const shop = new Repo(github, "acme/shop");
  const pull = await shop.openPull({ user: "other[bot]", files: { "cart.ts": CART } });
  await settle(cloudflare.worker, github, {});
  expect(pull.reviews()).toHaveLength(1);
  expect((await setup(["--exempt-authors", "writer"])).output).toContain("mean writer[bot]?");
});

test("--public on an App from before names its owner to the Worker, and then the page", async () => {
  delete cloudflare.secrets.ALLOWED_OWNER_IDS;
  const saved = JSON.parse(fs.readFileSync(progressFile(), "utf8"));
  const { id, ...owner } = saved.app.owner;
  fs.writeFileSync(progressFile(), JSON.stringify({ ...saved, app: { ...saved.app, owner } }));
  expect((await setup(["--public"])).output).toMatch(/any account but acme[^]*winnow\/advanced/);
  expect(cloudflare.secrets).toMatchObject({ ALLOWED_OWNER_IDS: String(id) });
});

test("a private App of one person's locks teammates out, and setup says so", async () => {
  const { output } = await setup(["--personal", "--new-app"]);
  expect(output).toMatch(/no teammate can use the dashboard.*winnow setup --public/);
  await expect(signIn(cloudflare.worker.url, "writer")).rejects.toThrow("who may sign in");
});

test("a public App admits teammates, and spends nothing on another owner's repository", async () => {
  const flags = ["--personal", "--new-app", "--public", "--resolve-threads"];
  expect((await setup(flags)).status).toBe(0);
  const { manifest } = submitted.at(-1)!;
  expect(manifest).toMatchObject({ public: true, default_permissions: { contents: "write" } });

  const { worker } = cloudflare;
  const pulls = [];
  for (const repo of ["owner/tools", "stranger/free-ride"]) {
    await github.actions.createRepo({ repo });
    pulls.push(await new Repo(github, repo).openPull({ files: { "cart.ts": CART } }));
  }
  await settle(worker, github, {});
  expect(pulls.map((pull) => [pull.reviews().length, pull.checks().length])).toEqual([
    [1, 1],
    [0, 0],
  ]);
  expect(JSON.stringify(model.log)).not.toContain("free-ride");
  await expect(signIn(worker.url, "writer")).resolves.toContain("session");
  await expect(signIn(worker.url, "stranger")).rejects.toThrow("not trusted");

  await github.actions.changeInstallation({ owner: "stranger", action: "suspend" });
  const WINNOW_TOKEN = await createToken(worker.url, await signIn(worker.url, "owner"), ["admin"]);
  const doctor = await run(["bin/winnow.js", "doctor", worker.url], { WINNOW_TOKEN });
  expect(doctor).toEqual({
    status: 0,
    output: expect.stringMatching(/notice .*ALLOWED_OWNER_IDS/),
  });
});
