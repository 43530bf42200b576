import { createPrivateKey } from "node:crypto";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";

import { SignJWT } from "jose";

import { startGitHub } from "../../../sandbox/github/server.ts";

interface Exchange {
  method: string;
  path: string;
  status: number;
  headers: Headers;
  text: string;
  json: any;
}

/** Lines `line 1` to `line N`, with some replaced. */
export function numbered(count: number, replaced: Record<number, string> = {}) {
  return Array.from(
    { length: count },
    (_, index) => `${replaced[index + 1] ?? `line ${index + 1}`}\n`,
  ).join("");
}

/** A stand-in GitHub, a receiver for its webhooks, and clients that act as the App. */
export async function startFixture(stateDir = mkdtempSync(join(tmpdir(), "winnow-github-"))) {
  const github = await startGitHub({ stateDir });
  const hooks: {
    event: string;
    name: string;
    headers: IncomingHttpHeaders;
    body: string;
    payload: any;
  }[] = [];
  const receiver = createServer((request, response) => {
    void text(request).then((body) => {
      const event = String(request.headers["x-github-event"]);
      const payload = JSON.parse(body);
      hooks.push({
        event,
        name: [event, payload.action].filter(Boolean).join("."),
        headers: request.headers,
        body,
        payload,
      });
      response.writeHead(202).end();
    });
  }).listen(0, "127.0.0.1");
  await once(receiver, "listening");
  github.connect(`http://127.0.0.1:${(receiver.address() as AddressInfo).port}/`);

  const exchanges: Exchange[] = [];
  function client(token?: string) {
    return async (route: string, body?: unknown, headers: Record<string, string> = {}) => {
      const [method, path] = route.split(" ") as [string, string];
      const response = await fetch(
        path === "/graphql" ? `${github.url}/api/graphql` : github.apiUrl + path,
        {
          method,
          redirect: "manual",
          headers: { ...(token && { authorization: `Bearer ${token}` }), ...headers },
          ...(body !== undefined && { body: JSON.stringify(body) }),
        },
      );
      const answer = await response.text();
      const json =
        response.headers.get("content-type")?.includes("json") && answer
          ? JSON.parse(answer)
          : undefined;
      const exchange: Exchange = {
        method,
        path,
        status: response.status,
        headers: response.headers,
        text: answer,
        json,
      };
      exchanges.push(exchange);
      return exchange;
    };
  }

  function jwt(expiry = "9m") {
    return new SignJWT()
      .setProtectedHeader({ alg: "RS256" })
      .setIssuer(github.credentials.appId)
      .setIssuedAt("-60s")
      .setExpirationTime(expiry)
      .sign(createPrivateKey(github.credentials.privateKey));
  }
  const asApp = client(await jwt());

  async function asInstallation(repo: string, narrowing?: object) {
    const installation = await asApp(`GET /repos/${repo}/installation`);
    return client(
      (await asApp(`POST /app/installations/${installation.json.id}/access_tokens`, narrowing)).json
        .token,
    );
  }

  let repos = 0;
  /** A new repository whose pull request changes lines 13 and 43 of `a.ts`: hunks 10-16 and 40-46. */
  async function openSample() {
    const repo = `acme/sample-${++repos}`;
    await github.actions.createRepo({
      repo,
      private: true,
      files: { "a.ts": numbered(100), "docs/z.md": "z\n" },
    });
    const files = { "a.ts": numbered(100, { 13: "first", 43: "second" }) };
    const pull = await github.actions.openPull({ repo, user: "writer", files });
    const call = await asInstallation(repo);
    const api: typeof call = (route, ...rest) =>
      call(route.replace(" ", ` /repos/${repo}`), ...rest);
    return { repo, pull, call, api };
  }

  async function stop() {
    await github.close();
    receiver.closeAllConnections();
    receiver.close();
  }
  async function remove() {
    await stop();
    rmSync(stateDir, { recursive: true, force: true });
  }

  return {
    ...github,
    stateDir,
    hooks,
    exchanges,
    client,
    jwt,
    asApp,
    asInstallation,
    openSample,
    stop,
    remove,
  };
}

export type Fixture = Awaited<ReturnType<typeof startFixture>>;
