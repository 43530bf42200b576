import type { MiddlewareHandler } from "hono";
import { bodyLimit } from "hono/body-limit";

import { Fault, messageOf } from "../platform/fault.ts";

const MEGABYTE = 1024 * 1024;
export const MAX_BODY_BYTES = 2 * MEGABYTE;

export function limitBody(maxSize = MAX_BODY_BYTES): MiddlewareHandler {
  return bodyLimit({
    maxSize,
    onError: () => {
      const megabytes = Number((maxSize / MEGABYTE).toFixed(2));
      throw new Fault("too_large", `The request body is over the limit of ${megabytes} MB.`);
    },
  });
}

/** An empty body is an empty input. */
export async function readJsonBody(request: Request): Promise<unknown> {
  const bytes = await request.arrayBuffer();
  try {
    const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: false }).decode(bytes);
    return text.trim() === "" ? {} : JSON.parse(text);
  } catch (cause) {
    const message = `The request body is not JSON in UTF-8: ${messageOf(cause)}`;
    throw new Fault("invalid", message, { cause });
  }
}
