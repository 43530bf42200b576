import { createPrivateKey } from "node:crypto";

import { createAppAuth } from "@octokit/auth-app";
import { Octokit } from "@octokit/core";
import { paginateRest, type PaginateInterface } from "@octokit/plugin-paginate-rest";
import { z } from "zod";

import { Fault } from "../platform/fault.ts";
import { MINUTE } from "../platform/time.ts";
import { requireSecret, type Variables } from "../platform/variables.ts";
import { asFault } from "./fault.ts";
import { apiUrlOf } from "./host.ts";

export type GitHubApi = Octokit & { paginate: PaginateInterface };

export interface RepositoryClient {
  api: GitHubApi;
  owner: string;
  repo: string;
  /** The repository's own page. */
  webUrl: string;
  botLogin(): Promise<string>;
}

export interface GitHubApp {
  apiUrl: string;
  /** Acts as the App itself, with its JWT. */
  asApp(): GitHubApi;
  installation(id: number): GitHubApi;
  repository(repository: { name: string; installationId: number }): RepositoryClient;
  slug(): Promise<string>;
}

const PagingOctokit = Octokit.plugin(paginateRest);

// Sent as POST, but they change nothing.
const READ_ONLY_POST = /^\/app\/installations\/[^/]+\/access_tokens$|\/graphql$/;

/** GitHub issues PKCS#1 keys, and WebCrypto imports only PKCS#8. */
export function readPrivateKey(pem: string): string {
  try {
    const key = createPrivateKey(pem.replaceAll("\\n", "\n"));
    return key.export({ type: "pkcs8", format: "pem" }).toString();
  } catch (cause) {
    throw new Fault(
      "misconfigured",
      "GITHUB_PRIVATE_KEY is not a PEM private key. Run: npx wrangler secret put GITHUB_PRIVATE_KEY < key.pem",
      { cause },
    );
  }
}

function connect(env: object, variables: Variables, installationId?: number): GitHubApi {
  const api = new PagingOctokit({
    baseUrl: apiUrlOf(variables),
    userAgent: "winnow",
    authStrategy: createAppAuth,
    auth: {
      appId: requireSecret(env, "GITHUB_APP_ID"),
      privateKey: readPrivateKey(requireSecret(env, "GITHUB_PRIVATE_KEY")),
      ...(installationId === undefined ? {} : { installationId }),
    },
  });
  api.hook.wrap("request", async (request, options) => {
    // Callers check DRY_RUN too. This is what makes "no write of any kind" hold when one forgets.
    if (variables.DRY_RUN && options.method !== "GET" && !READ_ONLY_POST.test(options.url)) {
      throw new Fault("forbidden", "DRY_RUN is on, so nothing is written to GitHub.");
    }
    const isStreamed = options.request.parseSuccessResponseBody === false;
    const signal = AbortSignal.timeout((isStreamed ? 5 : 1) * MINUTE);
    // Octokit hands this same object to each inner hook, so a copy would be ignored.
    options.request = { signal, ...options.request };
    try {
      return await request(options);
    } catch (error) {
      throw asFault(error);
    }
  });
  return api;
}

/** Keep the result: it caches installation tokens. Secrets are read on first use. */
export function githubApp(env: object, variables: Variables): GitHubApp {
  const connections = new Map<number | undefined, GitHubApi>();
  let knownSlug: string | undefined;

  function connection(installationId?: number): GitHubApi {
    const api = connections.get(installationId) ?? connect(env, variables, installationId);
    connections.set(installationId, api);
    return api;
  }

  async function slug(): Promise<string> {
    knownSlug ??= z
      .object({ slug: z.string() })
      .parse((await connection().request("GET /app")).data).slug;
    return knownSlug;
  }

  function repository(target: { name: string; installationId: number }): RepositoryClient {
    const [owner = "", repo = ""] = target.name.split("/");
    return {
      api: connection(target.installationId),
      owner,
      repo,
      webUrl: `${variables.GITHUB_URL}/${target.name}`,
      botLogin: async () => `${await slug()}[bot]`,
    };
  }

  return {
    apiUrl: apiUrlOf(variables),
    asApp: () => connection(),
    installation: connection,
    repository,
    slug,
  };
}
