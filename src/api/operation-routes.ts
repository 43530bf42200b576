import { type Handler, Hono } from "hono";

import { API_PREFIX } from "../contract/endpoint.ts";
import { openInstall } from "../install/install.ts";
import { invoke, type Operation } from "../install/operations/operation.ts";
import { authenticate } from "./authentication.ts";
import { limitBody, readJsonBody } from "./body.ts";
import { readQuery } from "./query.ts";

function handlerFor(operation: Operation): Handler<{ Bindings: Env }> {
  const { endpoint } = operation;
  return async (c) => {
    const install = openInstall(c.env);
    const actor = await authenticate(c, install);
    const input =
      endpoint.method === "GET"
        ? readQuery(new URL(c.req.url).searchParams, endpoint.input)
        : await readJsonBody(c.req.raw);
    const output = await invoke(operation, { install, actor }, input);
    const headers = { "content-type": endpoint.contentType ?? "application/json" };
    return c.body(JSON.stringify(output), 200, headers);
  };
}

export function operationRoutes(operations: readonly Operation[]): Hono<{ Bindings: Env }> {
  const routes = new Hono<{ Bindings: Env }>();
  for (const operation of operations) {
    const { method, path, maxBodyBytes } = operation.endpoint;
    const prefixes = path.startsWith("/analytics/") ? [API_PREFIX, "/v1"] : [API_PREFIX];
    for (const prefix of prefixes) {
      routes.on(method, prefix + path, limitBody(maxBodyBytes), handlerFor(operation));
    }
  }
  return routes;
}
