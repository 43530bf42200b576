import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { sign } from "@octokit/webhooks-methods";
import autocannon from "autocannon";

import { type StandInGitHub, startGitHub } from "../sandbox/github/server.ts";
import { type LoopbackServer, serveOnLoopback } from "../sandbox/loopback.ts";
import { currentBundle, readBundle } from "../sandbox/worker/bundle.ts";
import type { Figure } from "./benchmark.ts";
import { PROBOT, startBare, startProbot, startWinnow } from "./intake/receivers.ts";
import { median } from "./median.ts";

const ROUNDS = 9;
const REQUESTS = 1500;
const CONNECTIONS = 10;

async function openedPayload(github: StandInGitHub): Promise<string> {
  let payload = "";
  const catcher = await serveOnLoopback(async (request) => {
    if (request.headers.get("x-github-event") === "pull_request") payload = await request.text();
    return new Response(null, { status: 202 });
  });
  github.connect(catcher.url);
  await github.actions.createRepo({ repo: "acme/shop" });
  await github.actions.openPull({ repo: "acme/shop", user: "writer", files: { "a.ts": "a\n" } });
  await catcher.close();
  return payload;
}

async function requestsPerSecond(url: string, body: string, secret: string): Promise<number> {
  const headers = {
    "content-type": "application/json",
    "x-github-event": "pull_request",
    "x-github-delivery": crypto.randomUUID(),
    "x-hub-signature-256": await sign(secret, body),
  };
  const started = performance.now();
  const result = await autocannon({
    url: `${url}/webhooks/github`,
    method: "POST",
    headers,
    body,
    amount: REQUESTS,
    connections: CONNECTIONS,
    // It notices that it is done only when it takes a sample.
    sampleInt: 10,
    bailout: 1,
  });
  if (result["2xx"] !== REQUESTS) throw new Error(`${url} accepted ${result["2xx"]} deliveries.`);
  return (1000 * REQUESTS) / (performance.now() - started);
}

async function compare(github: StandInGitHub, servers: LoopbackServer[]): Promise<Figure[]> {
  const secret = github.credentials.webhookSecret;
  const bundle = readBundle(await currentBundle());
  const opened = await openedPayload(github);
  // The dearest kind to ignore: its action is known only once the body is parsed.
  const ignored = JSON.stringify({ ...JSON.parse(opened), action: "assigned" });
  async function sender(
    starting: Promise<LoopbackServer>,
  ): Promise<(body: string) => Promise<number>> {
    const server = await starting;
    servers.push(server);
    await requestsPerSecond(server.url, opened, secret);
    return (body) => requestsPerSecond(server.url, body, secret);
  }
  const winnow = await sender(startWinnow(bundle, secret));
  const bare = await sender(startBare(bundle, secret));
  const probot = await sender(startProbot(github));

  // Each round takes all four in turn, so that a busy moment on the machine cancels out.
  const rounds: Record<"bare" | "probot" | "ignored", number>[] = [];
  while (rounds.length < ROUNDS) {
    const accepted = await winnow(opened);
    rounds.push({
      bare: accepted / (await bare(opened)),
      ignored: (await winnow(ignored)) / accepted,
      probot: accepted / (await probot(opened)),
    });
  }
  const ratio = (name: keyof (typeof rounds)[0]): number => median(rounds.map((r) => r[name]));
  return [
    { label: "Size of a delivery", value: Math.round(opened.length / 1000), unit: "KB" },
    { label: "Rate ÷ a bare Worker's", value: ratio("bare"), atLeast: 0.8 },
    { label: `Rate ÷ that of ${PROBOT}, which stores nothing`, value: ratio("probot") },
    { label: "Rate for an ignored event ÷ an accepted one", value: ratio("ignored"), atLeast: 1 },
  ];
}

export default async function intake(): Promise<Figure[]> {
  const stateDir = mkdtempSync(join(tmpdir(), "winnow-intake-"));
  const github = await startGitHub({ stateDir });
  const servers: LoopbackServer[] = [github];
  try {
    return await compare(github, servers);
  } finally {
    for (const server of servers) await server.close();
    rmSync(stateDir, { recursive: true });
  }
}
