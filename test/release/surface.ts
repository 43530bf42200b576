import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { Command } from "commander";
import { parse as parseToml } from "smol-toml";
import { z } from "zod";

import type { Sandbox } from "../../sandbox/sandbox.ts";

/** What a version shows to those who depend on it, one fact a line. */
export interface Surface {
  /** What a caller may rely on. None may go. */
  offers: Set<string>;
  /** What a caller must supply or cope with, each with the offer that it is about. None may come. */
  demands: Map<string, string>;
}

const PLAIN_ROUTES = [
  "GET /healthz",
  "POST /webhooks/github",
  "POST /mcp",
  "GET /auth/login",
  "GET /auth/callback",
  "GET /auth/session",
  "POST /auth/logout",
  "GET /v1/analytics/address-rate",
  "GET /v1/analytics/outcomes",
  "GET /v1/analytics/outcomes/eval-export",
];

/** `at` names the schema's place. A field of one variant among several is never required. */
export function addSchema(surface: Surface, at: string, schema: any, io: string, isSure = true) {
  const { offers, demands } = surface;
  const isInput = io === "input";
  offers.add(at);
  const types = [schema.type ?? []].flat();
  for (const type of types) {
    if (!isInput) demands.set(`${at} may be ${type === "integer" ? "number" : type}`, at);
    else offers.add(`${at} takes ${type}`);
  }
  if (isInput && types.includes("number")) offers.add(`${at} takes integer`);
  for (const value of isInput ? (schema.enum ?? [schema.const ?? []].flat()) : []) {
    offers.add(`${at} takes "${value}"`);
  }
  for (const [name, field] of Object.entries(schema.properties ?? {})) {
    addSchema(surface, `${at}.${name}`, field, io);
  }
  for (const name of schema.required ?? []) {
    if (!isInput) offers.add(`${at}.${name} is always given`);
    else if (isSure) demands.set(`${at}.${name} is required`, at);
  }
  for (const inner of [schema.items, schema.additionalProperties]) {
    if (inner) addSchema(surface, `${at}[]`, inner, io);
  }
  const variants = schema.anyOf ?? schema.oneOf ?? [];
  const objects = variants.filter((variant: any) => variant.type === "object");
  for (const variant of variants) addSchema(surface, at, variant, io, objects.length < 2);
}

function addZod(surface: Surface, at: string, schema: z.ZodType) {
  addSchema(surface, at, z.toJSONSchema(schema, { io: "input", unrepresentable: "any" }), "input");
}

/** The settings are the fields of `/settings` and `/repos/settings`. */
function addRoutes(surface: Surface, openApi: any) {
  for (const [path, methods] of Object.entries<any>(openApi.paths)) {
    for (const [method, route] of Object.entries<any>(methods)) {
      const at = `${method.toUpperCase()} ${path}`;
      surface.offers.add(at);
      for (const way of route.security) surface.offers.add(`${at} admits ${JSON.stringify(way)}`);
      for (const { name, required, schema } of route.parameters ?? []) {
        addSchema(surface, `${at} ?${name}`, schema, "input");
        if (required) surface.demands.set(`${at} ?${name} is required`, at);
      }
      for (const { schema } of Object.values<any>(route.requestBody?.content ?? {})) {
        addSchema(surface, `${at} request`, schema, "input");
      }
      for (const [type, { schema }] of Object.entries<any>(route.responses[200].content)) {
        surface.offers.add(`${at} answers ${type}`);
        addSchema(surface, `${at} response`, schema, "output");
      }
    }
  }
}

async function addPlainRoutes(surface: Surface, sandbox: Sandbox) {
  for (const route of PLAIN_ROUTES) {
    const [method, path = ""] = route.split(" ");
    if ((await sandbox.as(null).fetch(path, { method })).status !== 404) surface.offers.add(route);
  }
}

async function addTools(surface: Surface, sandbox: Sandbox, token: string) {
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${token}` } };
  const url = new URL("/mcp", sandbox.url);
  await client.connect(new StreamableHTTPClientTransport(url, { requestInit }));
  for (const { name, inputSchema, outputSchema } of (await client.listTools()).tools) {
    addSchema(surface, `tool ${name} input`, inputSchema, "input");
    addSchema(surface, `tool ${name} output`, outputSchema, "output");
  }
  await client.close();
}

export function addCommand(surface: Surface, at: string, command: Command) {
  surface.offers.add(at);
  command.registeredArguments.forEach(({ required }, index) => {
    surface.offers.add(`${at} argument ${index + 1}`);
    if (required) surface.demands.set(`${at} argument ${index + 1} is required`, at);
  });
  for (const { long, short, required, mandatory, argChoices = [] } of command.options) {
    for (const flag of [long, short].filter(Boolean)) surface.offers.add(`${at} ${flag}`);
    for (const choice of argChoices) surface.offers.add(`${at} ${long} takes "${choice}"`);
    if (required) surface.demands.set(`${at} ${long} needs a value`, `${at} ${long}`);
    if (mandatory) surface.demands.set(`${at} ${long} is required`, at);
  }
  for (const inner of command.commands) addCommand(surface, `${at} ${inner.name()}`, inner);
}

async function addCommands(surface: Surface, root: string) {
  const folder = join(root, "src/cli/commands");
  for (const file of readdirSync(folder)) {
    const command = new Command();
    (await import(join(folder, file))).define(command);
    addCommand(surface, `winnow ${file.replace(".ts", "")}`, command);
  }
}

async function addDeployment({ offers }: Surface, root: string) {
  const read = (path: string) => readFileSync(join(root, path), "utf8");
  const { Variables, SECRET_NAMES } = await import(join(root, "src/platform/variables.ts"));
  for (const name of Object.keys(Variables.shape)) offers.add(`variable ${name}`);
  for (const name of SECRET_NAMES) offers.add(`secret ${name}`);
  for (const name of Object.keys(JSON.parse(read("package.json")).scripts)) {
    offers.add(`npm run ${name}`);
  }
  const config: any = parseToml(read("wrangler.toml"));
  const { d1_databases, r2_buckets, durable_objects, queues, migrations } = config;
  const resources = [d1_databases, r2_buckets, durable_objects.bindings, queues.producers];
  for (const entry of [...resources, migrations].flat()) {
    offers.add(`wrangler.toml ${JSON.stringify(entry)}`);
  }
}

async function addSandboxRoutes(surface: Surface, root: string, sandbox: Sandbox) {
  const load = (path: string) => import(join(root, "sandbox", path));
  const { routes } = (await load("control.ts")).controlRoutes(sandbox);
  for (const { method, path } of routes) surface.offers.add(`sandbox ${method} ${path}`);
  const inputs = [
    ...Object.values<any>((await load("github/actions/inputs.ts")).ACTIONS),
    ["/model", (await load("model/script.ts")).scriptSchema],
    ["/faults", (await load("faults.ts")).faultSchema],
  ];
  for (const [path, schema] of inputs) addZod(surface, `sandbox POST ${path} request`, schema);
}

export function emptySurface(): Surface {
  return { offers: new Set(), demands: new Map() };
}

/** Of the version whose source is in `root`, and which `sandbox` runs. */
export async function readSurface(root: string, sandbox: Sandbox, token: string) {
  const surface = emptySurface();
  addRoutes(surface, (await sandbox.as(null).get("/openapi.json")).body);
  await addPlainRoutes(surface, sandbox);
  await addTools(surface, sandbox, token);
  await addCommands(surface, root);
  await addDeployment(surface, root);
  await addSandboxRoutes(surface, root, sandbox);
  return surface;
}

/** What would break a caller of `released` that now meets `present`. */
export function breaksBetween(released: Surface, present: Surface) {
  const gone = [...released.offers].filter((offer) => !present.offers.has(offer));
  const come = [...present.demands].filter(
    ([demand, about]) => released.offers.has(about) && !released.demands.has(demand),
  );
  return [...gone.map((offer) => `gone: ${offer}`), ...come.map(([demand]) => `new: ${demand}`)];
}
