import { Octokit } from "@octokit/core";

import { MINUTE } from "../platform/time.ts";
import { asFault } from "./fault.ts";

/** For `winnow setup`, which speaks to GitHub before there is an App to speak as. */
export function anonymousApi(apiUrl: string): Octokit {
  const api = new Octokit({ baseUrl: apiUrl, userAgent: "winnow" });
  api.hook.before("request", (options) => {
    options.request.signal = AbortSignal.timeout(MINUTE);
  });
  api.hook.error("request", (error) => {
    throw asFault(error);
  });
  return api;
}
