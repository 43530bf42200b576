const encoder = new TextEncoder();

async function isSigned(secret: string, body: ArrayBuffer, header: string): Promise<boolean> {
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", encoder.encode(secret), algorithm, false, [
    "verify",
  ]);
  return crypto.subtle.verify("HMAC", key, Buffer.from(header.slice(7), "hex"), body);
}

/** The least that a durable intake can do: it verifies, and enqueues the delivery's id unparsed. */
export default {
  async fetch(request, env) {
    const { headers } = request;
    const signature = headers.get("x-hub-signature-256") ?? "";
    if (!(await isSigned(env.GITHUB_WEBHOOK_SECRET, await request.arrayBuffer(), signature))) {
      return new Response(null, { status: 401 });
    }
    await env.EVENTS.send({ delivery: headers.get("x-github-delivery") });
    return new Response(null, { status: 202 });
  },
} satisfies ExportedHandler<{ GITHUB_WEBHOOK_SECRET: string; EVENTS: Queue }>;
