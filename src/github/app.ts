import { createPrivateKey } from "node:crypto";

import { createAppAuth } from "@octokit/auth-app";
import { Octokit } from "@octokit/core";
import { paginateRest, type PaginateInterface } from "@octokit/plugin-paginate-rest";

import { Fault } from "../platform/fault.ts";
import { MINUTE } from "../platform/time.ts";
import { requireSecret, type Variables } from "../platform/variables.ts";
import { stopIfWrite } from "./dry-run.ts";
import { asFault } from "./fault.ts";
import { apiUrlOf } from "./host.ts";
import { actAsInstallation } from "./installation-token.ts";
import { readRegistration } from "./registration.ts";

export type GitHubApi = Octokit & { paginate: PaginateInterface };

export interface RepositoryClient {
  api: GitHubApi;
  owner: string;
  repo: string;
  /** The repository's own page. */
  webUrl: string;
  botLogin(): Promise<string>;
}

interface Target {
  name: string;
  installationId: number;
  /** Set if the App cannot reach it. Its client then refuses each request, and says why. */
  removedAt?: number | null;
}

export interface GitHubApp {
  apiUrl: string;
  /** Acts as the App itself, with its JWT. */
  asApp(): GitHubApi;
  installation(id: number): GitHubApi;
  repository(target: Target): RepositoryClient;
  /** A token keeps the permissions that it was issued with. Clients made after this get a new one. */
  forgetToken(installationId: number): void;
  slug(): Promise<string>;
}

export const PagingOctokit = Octokit.plugin(paginateRest);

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

/** Added last, and so outermost, it also covers the fetching of a token. */
export function withSafeguards(api: GitHubApi, variables: Pick<Variables, "DRY_RUN">): GitHubApi {
  api.hook.wrap("request", async (request, options) => {
    if (variables.DRY_RUN) stopIfWrite(options);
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

function refusingApi(message: string): GitHubApi {
  const api = new PagingOctokit();
  api.hook.before("request", () => {
    throw new Fault("conflict", message);
  });
  return api;
}

/** Keep the result: it caches installation tokens. Secrets are read on first use. */
export function githubApp(env: object, variables: Variables): GitHubApp {
  const address = { baseUrl: apiUrlOf(variables), userAgent: "winnow" };
  const installations = new Map<number, GitHubApi>();
  let app: GitHubApi | undefined;
  let knownSlug: string | undefined;

  function asApp(): GitHubApi {
    if (app) return app;
    const auth = {
      appId: requireSecret(env, "GITHUB_APP_ID"),
      privateKey: readPrivateKey(requireSecret(env, "GITHUB_PRIVATE_KEY")),
    };
    app = new PagingOctokit({ ...address, authStrategy: createAppAuth, auth });
    return withSafeguards(app, variables);
  }

  function installation(id: number): GitHubApi {
    const known = installations.get(id);
    if (known) return known;
    const api = new PagingOctokit(address);
    actAsInstallation(api, asApp(), id);
    installations.set(id, withSafeguards(api, variables));
    return api;
  }

  async function slug(): Promise<string> {
    knownSlug ??= (await readRegistration(asApp())).slug;
    return knownSlug;
  }

  function repository({ name, installationId, removedAt = null }: Target): RepositoryClient {
    const [owner = "", repo = ""] = name.split("/");
    const api =
      removedAt === null
        ? installation(installationId)
        : refusingApi(`The App is not installed on ${name}.`);
    return {
      api,
      owner,
      repo,
      webUrl: `${variables.GITHUB_URL}/${name}`,
      botLogin: async () => `${await slug()}[bot]`,
    };
  }

  const forgetToken = (id: number): void => void installations.delete(id);
  return { apiUrl: address.baseUrl, asApp, installation, repository, forgetToken, slug };
}
