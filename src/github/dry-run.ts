import { z } from "zod";

import { Fault } from "../platform/fault.ts";

// Every request to GitHub passes `stopIfWrite` under DRY_RUN, so no caller needs to check first.

const TOKEN_ROUTE = /^\/app\/installations\/[^/]+\/access_tokens$/;
const GraphQuery = z.object({ query: z.string().regex(/^\s*(?:query\b|\{)/) });

class StoppedWrite extends Fault {
  constructor() {
    super("forbidden", "DRY_RUN is on, so nothing is written to GitHub.");
  }
}

/** A token and a GraphQL query are asked for by POST, but change nothing. */
export function stopIfWrite(request: { method: string; url: string; data?: unknown }): void {
  const { method, url, data } = request;
  const isQuery = url.endsWith("/graphql") && GraphQuery.safeParse(data).success;
  if (method !== "GET" && !TOKEN_ROUTE.test(url) && !isQuery) throw new StoppedWrite();
}

/** For a write that a dry run just leaves out. False if it was left out. */
export async function unlessDryRun(write: Promise<unknown>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (error instanceof StoppedWrite) return false;
    throw error;
  }
}
