import { sign } from "@octokit/webhooks-methods";
import { describe, expect, test } from "vitest";

import { CART, openCart, reviewedCart } from "../support/cart.ts";
import { useSandbox } from "../support/sandbox.ts";

const sandbox = useSandbox();

describe("intake", () => {
  const body = '{ "action":  "renamed", "installation": {"id": 987}, "note": "\\u00e9 é 🙂" }';

  async function deliver(text: string, signature: string | null, event = "ping") {
    const headers = new Headers({ "x-github-event": event, "x-github-delivery": "one" });
    if (signature !== null) headers.set("x-hub-signature-256", signature);
    const answer = await sandbox
      .as(null)
      .fetch("/webhooks/github", { method: "POST", headers, body: text });
    return answer.status;
  }

  const signed = (text: string) => sign(sandbox.github.credentials.webhookSecret, text);

  test("the signature is checked on the raw bytes", async () => {
    const signature = await signed(body);
    expect(await deliver(body, signature)).toBe(204);
    expect(await deliver(body.replace("987", "988"), signature)).toBe(401);
    expect(await deliver(JSON.stringify(JSON.parse(body)), signature)).toBe(401);
    expect(await deliver(`\uFEFF${body}`, signature)).toBe(401);
  });

  test.each([
    null,
    "",
    "sha256=",
    "sha256=zz",
    `sha1=${"0".repeat(40)}`,
    `sha256=${"0".repeat(64)}`,
  ])("the signature %j is refused", async (signature) => {
    expect(await deliver(body, signature, "repository")).toBe(401);
    expect(await sandbox.queue("EVENTS").messages()).toEqual([]);
  });

  test("an event of no use costs no I/O", async () => {
    const use = await sandbox.databaseUse(async () => deliver(body, await signed(body), "star"));
    for (const [name, payload] of Object.entries({
      pull_request: '{"action":"edited","changes":{"title":{}}}',
      issue_comment: '{"action":"created","issue":{"number":1},"comment":{"body":"@claude"}}',
      pull_request_review_comment: '{"action":"created","comment":{"body":"Thanks"}}',
    })) {
      expect(await deliver(payload, await signed(payload), name)).toBe(204);
    }
    expect(use.queries).toBe(0);
    expect(await sandbox.queue("EVENTS").messages()).toEqual([]);
    expect(sandbox.github.log).toEqual([]);
  });

  test("a signed payload of the wrong shape gets 400", async () => {
    const opened = '{"action":"opened"}';
    expect(await deliver(opened, await signed(opened), "pull_request")).toBe(400);
    expect(await deliver("not JSON", await signed("not JSON"), "pull_request")).toBe(400);
  });

  test("a delivery over 25 MB gets 413", async () => {
    const huge = " ".repeat(25 * 1024 * 1024 + 1);
    expect(await deliver(huge, await signed(huge))).toBe(413);
  });

  test("a failed enqueue gets 5xx, and the sweep has it delivered again", async () => {
    const repo = await sandbox.repo();
    await sandbox.queue("EVENTS").failNextSend();
    const pull = await repo.openPull({ files: { "cart.ts": CART } });
    await sandbox.settle();
    expect(pull.reviews()).toEqual([]);

    await sandbox.settle({ cron: true });
    await sandbox.settle({ cron: true });
    expect(pull.reviews()).toHaveLength(1);
    expect(sandbox.github.log.filter(({ path }) => path.endsWith("/attempts"))).toHaveLength(1);
  });
});

describe("who may ask", () => {
  test.each([
    ["a stranger's", { user: "stranger" }],
    ["a reader's", { user: "reader" }],
    ["a bot's", { user: "other[bot]" }],
    ["a draft", { draft: true }],
    ["a labelled", { labels: ["No-Review"] }],
  ])("%s pull request waits until a trusted person asks", async (_kind, details) => {
    const { pull } = await reviewedCart(sandbox, [], details);
    await pull.comment("@claude review", { user: "reader" });
    await sandbox.settle();
    expect(sandbox.model.log).toEqual([]);
    expect(pull.botComments()).toEqual([]);

    const asked = await pull.comment("@winnow improve", { user: "writer2" });
    await sandbox.settle();
    expect(pull.reviews()).toHaveLength(1);
    expect(pull.botReactions(asked)).toEqual(["eyes"]);
  });

  test("the allowlist trusts a reader, and writers can be turned off", async () => {
    await sandbox.settings({ access: { allowlist: [4], writers: false } });
    const { pull: byWriter } = await reviewedCart(sandbox);
    const { pull: byReader } = await reviewedCart(sandbox, [], { user: "reader" });
    expect([byWriter.reviews().length, byReader.reviews().length]).toEqual([0, 1]);
  });

  test("a listed coding agent gets reviews and cannot ask for one", async () => {
    await sandbox.settings({ access: { review_authors: [6], allowlist: [6] } });
    const { pull } = await reviewedCart(sandbox, [], { user: "other[bot]" });
    await pull.comment("@claude review");
    await sandbox.settle();
    expect(pull.reviews()).toHaveLength(1);
  });

  test("our own comment, another bot's, a quote and an edit start no loop", async () => {
    const { repo, pull } = await reviewedCart(sandbox, [], { draft: true });
    await pull.comment("Ask with @claude review", { user: "winnow[bot]" });
    await pull.comment("@claude review", { user: "other[bot]" });
    const { id } = await pull.comment("> @claude review\n\nThat is how you ask.");
    await sandbox.github.actions.editComment({
      repo: repo.name,
      user: "writer",
      commentId: id,
      body: "@claude review",
    });
    await sandbox.settle();
    expect(sandbox.model.log).toEqual([]);
  });

  test("nothing after the verb reaches a prompt or a post", async () => {
    const { pull } = await reviewedCart(sandbox);
    await pull.reply(pull.inlineComments()[0]!, "@claude review --repo=other/x ZEBRA\n/merge");
    await pull.comment(`@claude describe ${"ZEBRA ".repeat(10_000)}`);
    await sandbox.settle();
    expect([pull.reviews().length, pull.botComments().length]).toEqual([2, 1]);
    expect(JSON.stringify([sandbox.model.requests, sandbox.github.log])).not.toContain("ZEBRA");
  });

  test("a repository whose mode is off runs nothing", async () => {
    await sandbox.settings({ repository_defaults: { mode: "off" } });
    const { pull } = await openCart(sandbox);
    await pull.comment("@claude review");
    await sandbox.settle();
    expect(sandbox.model.log).toEqual([]);
    expect(
      sandbox.github.log.filter(
        ({ method, path }) => method !== "GET" && path.startsWith("/repos"),
      ),
    ).toEqual([]);
  });
});

describe("triggers", () => {
  test("a draft is reviewed once when it is ready, however often it is toggled", async () => {
    const { pull } = await openCart(sandbox, [], { draft: true });
    await pull.push({ files: { "tax.ts": "export const tax = 1;\n" } });
    await sandbox.settle();
    expect(sandbox.model.log).toEqual([]);

    await pull.markReady();
    await sandbox.settle();
    await sandbox.github.actions.convertToDraft(pull.ref);
    await pull.markReady();
    await sandbox.settle();
    expect(pull.reviews()).toHaveLength(1);
    expect(sandbox.model.log).toHaveLength(1);
  });

  test.each([
    ["a topic branch", { fork: true, branch: "topic" }],
    ["a branch called main", { fork: true, branch: "main" }],
    ["a fork that was deleted", { fork: "deleted" as const }],
  ])("a fork's pull request from %s is read by its commit", async (_kind, details) => {
    const { repo, pull } = await reviewedCart(sandbox, undefined, details);
    expect(pull.inlineComments()).toMatchObject([{ path: "cart.ts", line: 2 }]);
    const paths = sandbox.github.log
      .map(({ path }) => path)
      .filter((path) => path.startsWith("/repos/"));
    expect(paths.filter((path) => !path.startsWith(`/repos/${repo.name}`))).toEqual([]);
  });

  test("a push that overtakes the opening is not lost", async () => {
    await sandbox.settings({ repository_defaults: { reviewPushes: false } });
    const repo = await sandbox.repo();
    await sandbox.github.actions.setDeliveryMode({ mode: "hold" });
    const pull = await repo.openPull({ files: { "cart.ts": CART } });
    const head = await pull.push({ files: { "tax.ts": "export const tax = 1;\n" } });
    await sandbox.github.actions.releaseDeliveries({ order: "reverse" });
    await sandbox.settle();
    expect(pull.reviews().map(({ commitId }) => commitId)).toEqual([head]);

    await pull.push({ files: { "tax.ts": "eval(tax);\n" } });
    await sandbox.settle();
    expect(pull.reviews()).toHaveLength(1);
  });

  test("a renamed repository keeps its history, and a removed one runs nothing", async () => {
    const { repo, pull } = await reviewedCart(sandbox);
    const { actions } = sandbox.github;
    const renamed = `${repo.name}-renamed`;
    await actions.renameRepo({ repo: repo.name, to: renamed });
    await sandbox.settle();
    const runs = () => sandbox.as("owner").get("/runs", { repo: renamed.toUpperCase() });
    expect((await runs()).body.runs).toMatchObject([{ repo: renamed, status: "posted" }]);

    await sandbox.queue("REVIEWS").hold();
    await actions.comment({ repo: renamed, number: pull.number, body: "@claude review" });
    await sandbox.settle();
    await actions.setInstalled({ repo: renamed, installed: false });
    await sandbox.settle();
    await sandbox.queue("REVIEWS").release();
    await sandbox.settle();
    expect((await runs()).body.runs).toMatchObject([{ status: "skipped" }, { status: "posted" }]);
  });
});
