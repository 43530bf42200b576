import { Hono, type Context } from "hono";
import { z } from "zod";

import { describeIssues } from "../src/contract/describe-issues.ts";
import { faultSchema } from "./faults.ts";
import { scriptSchema } from "./model/script.ts";
import type { Services } from "./services.ts";
import { settle } from "./settle.ts";
import { createToken, Refusal, signIn } from "./sign-in.ts";

// Just under the five minutes after which Node's own fetch gives up on an answer.
const SETTLE_TIMEOUT_MS = 280_000;

const ServiceFault = faultSchema.extend({ service: z.enum(["github", "model"]) });
const SignIn = z.strictObject({ user: z.string().min(1) });
const TokenRequest = SignIn.extend({ scopes: z.array(z.string()) });
const Settle = z.strictObject({
  cron: z.boolean().default(true),
  delayed: z.boolean().default(true),
  timeoutMs: z.int().min(0).default(SETTLE_TIMEOUT_MS),
});

async function bodyOf<Schema extends z.ZodType>(
  c: Context,
  schema: Schema,
): Promise<z.output<Schema>> {
  const text = await c.req.text();
  try {
    return schema.parse(JSON.parse(text || "{}"));
  } catch (error) {
    if (error instanceof z.ZodError) throw new Refusal(400, describeIssues(error));
    throw new Refusal(400, `The body is not JSON: ${String(error)}`);
  }
}

export function controlRoutes({ github, model, worker }: Services): Hono {
  return new Hono()
    .use(async (c, next) => {
      // These routes need no sign-in and can read local repositories, so no web page may call them.
      if (c.req.header("origin")) throw new Refusal(403, "Control routes refuse browsers.");
      await next();
    })
    .route("/", github.control)
    .post("/model", async (c) => {
      model.script(await bodyOf(c, scriptSchema));
      return c.json({});
    })
    .post("/faults", async (c) => {
      const { service, ...fault } = await bodyOf(c, ServiceFault);
      ({ github, model })[service].faults.add(fault);
      return c.json({});
    })
    .post("/settle", async (c) => {
      await settle(worker, github, await bodyOf(c, Settle));
      return c.json({});
    })
    .post("/signin", async (c) => {
      const { user } = await bodyOf(c, SignIn);
      return c.json({ cookie: await signIn(worker.url, user) });
    })
    .post("/token", async (c) => {
      const { user, scopes } = await bodyOf(c, TokenRequest);
      const cookie = await signIn(worker.url, user);
      return c.json({ token: await createToken(worker.url, cookie, scopes) });
    })
    .get("/log", () => Response.json({ github: github.log, model: model.log }))
    .notFound((c) => c.json({ error: `There is no route ${c.req.method} ${c.req.path}.` }, 404))
    .onError((error) =>
      Response.json(
        { error: error.message },
        { status: error instanceof Refusal ? error.status : 500 },
      ),
    );
}
