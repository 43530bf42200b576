import { verify } from "@octokit/webhooks-methods";
import { z } from "zod";

import { describeIssues } from "../../contract/describe-issues.ts";
import { messageOf } from "../../platform/fault.ts";
import { createLog } from "../../platform/log.ts";
import { readSecret } from "../../platform/variables.ts";
import type { WebhookEvent } from "./event.ts";
import { translate } from "./translate.ts";

export const MAX_WEBHOOK_BYTES = 25 * 1024 * 1024;

// `verify` throws on a header of any other form.
const SIGNATURE = /^sha256=[0-9a-f]{64}$/;

// `verify` takes text. Keeping a byte-order mark lets that text encode back to the signed bytes.
const decoder = new TextDecoder("utf-8", { ignoreBOM: true, fatal: false });

function refuse(status: number, code: string, message: string): Response {
  return Response.json({ error: { code, message } }, { status });
}

/** Null once it passes the limit: a chunked body declares no length to check beforehand. */
async function readBounded(request: Request): Promise<string | null> {
  if (request.headers.has("content-length")) return decoder.decode(await request.arrayBuffer());
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body ?? []) {
    size += chunk.byteLength;
    if (size > MAX_WEBHOOK_BYTES) return null;
    chunks.push(chunk);
  }
  return decoder.decode(await new Blob(chunks).arrayBuffer());
}

/** GitHub waits ten seconds and never retries, so this touches nothing but the queue. */
export async function receiveWebhook(request: Request, env: Env): Promise<Response> {
  const { headers } = request;
  const tooLarge = (): Response => refuse(413, "too_large", "A delivery may be 25 MB at most.");
  const unsigned = (): Response =>
    refuse(401, "unauthenticated", "X-Hub-Signature-256 does not match GITHUB_WEBHOOK_SECRET.");

  const secret = readSecret(env, "GITHUB_WEBHOOK_SECRET");
  if (!secret) return refuse(401, "unauthenticated", "GITHUB_WEBHOOK_SECRET is not set.");
  if (Number(headers.get("content-length")) > MAX_WEBHOOK_BYTES) return tooLarge();
  const signature = headers.get("x-hub-signature-256") ?? "";
  if (!SIGNATURE.test(signature)) return unsigned();
  const body = await readBounded(request);
  if (body === null) return tooLarge();
  if (body === "" || !(await verify(secret, body, signature))) return unsigned();

  let event: WebhookEvent | null;
  try {
    event = translate(headers.get("x-github-event") ?? "", body);
  } catch (error) {
    const cause = error instanceof z.ZodError ? describeIssues(error) : messageOf(error);
    return refuse(400, "invalid", `The payload is not GitHub's JSON: ${cause}`);
  }
  if (!event) return new Response(null, { status: 204 });

  const delivery = headers.get("x-github-delivery") ?? signature;
  try {
    await env.EVENTS.send({ kind: "event", delivery, receivedAt: Date.now(), event });
  } catch (error) {
    createLog({ delivery }).error("enqueue.failed", error);
    return refuse(503, "upstream", "The delivery could not be queued.");
  }
  return new Response(null, { status: 202 });
}
