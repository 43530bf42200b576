// Each check returns what is wrong, in words; an empty list means that the message conforms.
import { readFileSync } from "node:fs";

import addFormats from "ajv-formats";
import { Ajv2020 } from "ajv/dist/2020.js";

import type { LoggedRequest } from "../../sandbox/github/server.ts";

/** OpenAPI 3.0 says `nullable` where JSON Schema needs a union with null. */
function withNullUnions(_key: string, value: any) {
  if (value?.nullable === undefined || typeof value.nullable === "object") return value;
  const { nullable, ...schema } = value;
  return nullable ? { if: { type: "null" }, else: schema } : schema;
}

function load(variable: string) {
  const file = process.env[variable];
  if (!file) throw new Error("Run these tests with `npm run check:github`.");
  const description = JSON.parse(readFileSync(file, "utf8"), withNullUnions);
  const ajv = new Ajv2020({
    strict: false,
    allErrors: true,
    validateSchema: false,
    logger: false,
    inlineRefs: false,
    code: { optimize: false },
  });
  addFormats(ajv);
  const { components } = description;
  const compiled = new Map<object, ReturnType<typeof ajv.compile>>();
  function check(schema: object, value: unknown): string[] {
    const validate = compiled.get(schema) ?? ajv.compile({ ...schema, components });
    compiled.set(schema, validate);
    if (validate(value)) return [];
    return validate
      .errors!.filter(({ keyword }) => keyword !== "if")
      .map((error) => `${error.instancePath} ${error.message}`);
  }
  function resolve(node: any) {
    const [, , kind, name] = node?.$ref?.split("/") ?? [];
    return name ? components[kind][name] : node;
  }
  return { description, check, resolve };
}

const rest = load("GITHUB_REST_DESCRIPTION");

/** These parameters may hold slashes. */
const SPANNING = /\{(path|ref|branch|basehead)\}$/;
const templates = Object.keys(rest.description.paths)
  .map((template) => ({
    template,
    pattern: new RegExp(`^${template.replace(SPANNING, ".*").replaceAll(/\{[^}]+\}/g, "[^/]+")}$`),
    literalLength: template.replaceAll(/\{[^}]+\}/g, "").length,
  }))
  .toSorted((one, other) => other.literalLength - one.literalLength);

function findOperation(method: string, target: string) {
  // GitHub redirects to `/repositories/{id}` but does not describe it.
  const path = target.split("?")[0]!.replace(/^\/repositories\/\d+/, "/repos/owner/repo");
  const verb = method.toLowerCase();
  const match = templates.find(
    ({ template, pattern }) => pattern.test(path) && rest.description.paths[template][verb],
  );
  return match && rest.description.paths[match.template][verb];
}

export function checkResponse(answer: {
  method: string;
  path: string;
  status: number;
  json: unknown;
}): string[] {
  const operation = findOperation(answer.method, answer.path);
  if (!operation) return ["no such operation"];
  const response = rest.resolve(operation.responses[answer.status]);
  if (!response) return [`status ${answer.status} is not described`];
  const schema = response.content?.["application/json"]?.schema;
  return schema ? rest.check(schema, answer.json) : [];
}

/** The request schemas tolerate unknown keys, so names are also checked against those described. */
export function checkRequest({
  method,
  path,
  query,
  body,
}: Omit<LoggedRequest, "status">): string[] {
  const operation = findOperation(method, path);
  if (!operation) return ["no such operation"];
  const parameters = (operation.parameters ?? [])
    .map(rest.resolve)
    .filter((parameter: any) => parameter.in === "query");
  const problems = Object.entries(query).flatMap(([name, value]) => {
    const schema = parameters.find((parameter: any) => parameter.name === name)?.schema;
    return schema
      ? rest.check(schema, schema.type === "integer" ? Number(value) : value)
      : [`unknown parameter ${name}`];
  });
  const schema = operation.requestBody?.content["application/json"].schema;
  if (body === null) return operation.requestBody?.required ? [...problems, "no body"] : problems;
  const unknown = Object.keys(body as object).filter((key) => !schema?.properties?.[key]);
  return [
    ...problems,
    ...unknown.map((key) => `unknown field ${key}`),
    ...(schema ? rest.check(schema, body) : []),
  ];
}

let hooks: ReturnType<typeof load> | undefined;

export function checkWebhook(event: string, payload: { action?: string }): string[] {
  hooks ??= load("GITHUB_WEBHOOK_DESCRIPTION");
  const name = [event, payload.action].filter(Boolean).join("-").replaceAll("_", "-");
  const schema =
    hooks.description.webhooks[name]?.post.requestBody.content["application/json"].schema;
  return schema ? hooks.check(schema, payload) : ["no such webhook"];
}
