import type { z } from "zod";

import type { Endpoint } from "../../contract/endpoint.ts";
import { parseInput } from "../../platform/parse.ts";
import { type Actor, authorize, type Requirement } from "../access/actor.ts";
import type { Install } from "../install.ts";
import { type Context, openContext } from "./context.ts";

/** One use case, which every transport runs through `invoke`. */
export interface Operation<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  endpoint: Endpoint<Input, Output>;
  requirement: Requirement;
  handler(input: z.output<Input>, context: Context): Promise<z.input<Output>> | z.input<Output>;
}

export function operation<Input extends z.ZodObject, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  requirement: Requirement,
  handler: Operation<Input, Output>["handler"],
): Operation<Input, Output> {
  return { endpoint, requirement, handler };
}

export async function invoke<Input extends z.ZodObject, Output extends z.ZodType>(
  called: Operation<Input, Output>,
  caller: { install: Install; actor: Actor },
  rawInput: unknown,
): Promise<z.output<Output>> {
  const { endpoint } = called;
  authorize(caller.actor, called.requirement, `${endpoint.method} ${endpoint.path}`);
  const context = await openContext(caller.install, caller.actor, endpoint.method);
  const input = parseInput(endpoint.input, rawInput);
  // Checked here too, so that no handler runs for a repository that the actor may not see.
  if (typeof input.repo === "string") await context.repository(input.repo);
  return endpoint.output.parse(await called.handler(input, context));
}
