import { z } from "zod";

import { PagingOctokit, type RepositoryClient, withSafeguards } from "./app.ts";
import { sendQuery } from "./graphql.ts";

export interface TokenAccess {
  token: string;
  apiUrl: string;
  webUrl: string;
}

const Viewer = z.object({ viewer: z.object({ login: z.string() }) });

/** A client that acts as whoever holds a token: a workflow, an App or a person. */
export function tokenClient(access: TokenAccess, name: string): RepositoryClient {
  const [owner = "", repo = ""] = name.split("/");
  const api = new PagingOctokit({
    baseUrl: access.apiUrl,
    userAgent: "winnow",
    auth: access.token,
  });
  let login: string | undefined;
  const client: RepositoryClient = {
    api: withSafeguards(api, { DRY_RUN: false }),
    owner,
    repo,
    webUrl: `${access.webUrl}/${name}`,
    async botLogin() {
      // A workflow's token may call neither `GET /user` nor `GET /app`.
      const query = "query { viewer { login } }";
      login ??= Viewer.parse((await sendQuery(client.api, query, {})).data).viewer.login;
      return login;
    },
  };
  return client;
}
