import { z } from "zod";

import { API_PREFIX, ErrorBody } from "../contract/endpoint.ts";
import type { Requirement } from "../install/access/actor.ts";
import type { Operation } from "../install/operations/operation.ts";

type JsonSchema = z.core.JSONSchema.BaseSchema;

const DEFINITIONS = "#/components/schemas/";

/** Recursive schemas come with `$defs`, which OpenAPI wants among the document's components. */
function createSchemaTable(): {
  components: Record<string, unknown>;
  describe: (schema: z.ZodType, io: "input" | "output", owner: string) => JsonSchema;
} {
  const components: Record<string, unknown> = {};
  function describe(schema: z.ZodType, io: "input" | "output", owner: string): JsonSchema {
    const prefix = `${owner}.${io}.`;
    const text = JSON.stringify(z.toJSONSchema(schema, { io }));
    const {
      $schema: _,
      $defs,
      ...described
    }: JsonSchema = JSON.parse(
      text.replaceAll('"$ref":"#/$defs/', `"$ref":"${DEFINITIONS}${prefix}`),
    );
    for (const [name, definition] of Object.entries($defs ?? {})) {
      components[prefix + name] = definition;
    }
    return described;
  }
  return { components, describe };
}

function queryParameters({ properties = {}, required = [] }: JsonSchema): object[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
}

function describeAccess({ scope, person, admin }: Requirement): object {
  const who = admin || scope === "admin" ? "An admin" : "A trusted person";
  if (person) return { description: `${who}, signed in.`, security: [{ cookie: [] }] };
  return {
    description: `${who}, signed in or through a token with the \`${scope}\` scope.`,
    security: [{ token: [scope] }, { cookie: [] }],
  };
}

function operationId({ method, path }: Operation["endpoint"]): string {
  return method.toLowerCase() + path.replace(/\W+(\w)/g, (_, first: string) => first.toUpperCase());
}

export function describeApi(catalog: Record<string, Operation[]>): object {
  const { components, describe } = createSchemaTable();
  const paths: Record<string, Record<string, object>> = {};
  for (const [area, operations] of Object.entries(catalog)) {
    for (const { endpoint, requirement } of operations) {
      const id = operationId(endpoint);
      const input = describe(endpoint.input, "input", id);
      const output = describe(endpoint.output, "output", id);
      const requestBody = { required: true, content: { "application/json": { schema: input } } };
      (paths[endpoint.path] ??= {})[endpoint.method.toLowerCase()] = {
        operationId: id,
        tags: [area],
        summary: endpoint.summary,
        ...describeAccess(requirement),
        ...(endpoint.method === "GET" ? { parameters: queryParameters(input) } : { requestBody }),
        responses: {
          200: {
            description: "Success",
            content: { [endpoint.contentType ?? "application/json"]: { schema: output } },
          },
          default: { $ref: "#/components/responses/Error" },
        },
      };
    }
  }
  return {
    openapi: "3.1.0",
    info: { title: "Winnow", version: "1" },
    servers: [{ url: API_PREFIX }],
    paths,
    components: {
      schemas: components,
      responses: {
        Error: {
          description: "A refusal or a failure, with a message that names the cause",
          content: { "application/json": { schema: describe(ErrorBody, "output", "error") } },
        },
      },
      securitySchemes: {
        token: { type: "http", scheme: "bearer" },
        cookie: { type: "apiKey", in: "cookie", name: "__Host-winnow_session" },
      },
    },
  };
}
