import { Rejection } from "./api-error.ts";
import type { PromptRequest } from "./request.ts";

type Schema = Record<string, unknown>;

const UNSUPPORTED = [
  "oneOf",
  "not",
  "nullable",
  "minimum",
  "maximum",
  "exclusiveMinimum",
  "exclusiveMaximum",
  "multipleOf",
  "minLength",
  "maxLength",
  "maxItems",
  "uniqueItems",
];

/** For one request, over its output schema and strict tools together. */
const LIMITS = { "strict tools": 20, "optional properties": 24, "union-typed properties": 16 };
type Counts = typeof LIMITS;

function isSchema(value: unknown): value is Schema {
  return typeof value === "object" && value !== null;
}

function schemasIn(collection: unknown): [string, Schema][] {
  const entries = isSchema(collection) ? Object.entries(collection) : [];
  return entries.filter((entry): entry is [string, Schema] => isSchema(entry[1]));
}

function resolve(root: Schema, reference: string, path: string): Schema {
  const [start, ...keys] = reference.split("/");
  if (start !== "#") throw new Rejection(`${path}: external $ref is not supported`);
  const target = keys.reduce<unknown>((node, key) => (isSchema(node) ? node[key] : null), root);
  if (!isSchema(target)) throw new Rejection(`${path}: $ref ${reference} does not resolve`);
  return target;
}

function checkKeywords(schema: Schema, path: string): void {
  const keyword = UNSUPPORTED.find((name) => name in schema);
  if (keyword) throw new Rejection(`${path}: '${keyword}' is not supported`);
  if (Number(schema.minItems) > 1) throw new Rejection(`${path}: 'minItems' must be 0 or 1`);
  if ([schema.type].flat().includes("object") && schema.additionalProperties !== false) {
    throw new Rejection(`${path}: 'additionalProperties' must be explicitly set to false`);
  }
}

function checkSchema(root: Schema, rootPath: string, counts: Counts): void {
  function visit(schema: Schema, path: string, ancestors: Schema[]): void {
    if (ancestors.includes(schema)) throw new Rejection(`${path}: recursion is not supported`);
    checkKeywords(schema, path);

    const properties = schemasIn(schema.properties);
    const required = [schema.required].flat();
    for (const [name, property] of properties) {
      if (!required.includes(name)) counts["optional properties"] += 1;
      if (property.anyOf || Array.isArray(property.type)) counts["union-typed properties"] += 1;
    }

    const target = typeof schema.$ref === "string" ? resolve(root, schema.$ref, path) : null;
    const others = [schema.anyOf, schema.allOf, { items: schema.items, $ref: target }];
    for (const [name, child] of [...properties, ...others.flatMap(schemasIn)]) {
      visit(child, `${path}.${name}`, [...ancestors, schema]);
    }
  }
  visit(root, rootPath, []);
}

export function checkSchemas(request: PromptRequest): void {
  const tools = request.tools.filter((tool) => tool.strict);
  const counts = {
    "strict tools": tools.length,
    "optional properties": 0,
    "union-typed properties": 0,
  };
  const format = request.output_config?.format;
  if (format) checkSchema(format.schema, "output_config.format.schema", counts);
  for (const tool of tools) checkSchema(tool.input_schema, `tools.${tool.name}`, counts);

  for (const name of Object.keys(LIMITS) as (keyof Counts)[]) {
    if (counts[name] <= LIMITS[name]) continue;
    throw new Rejection(`Schemas have ${counts[name]} ${name}; the limit is ${LIMITS[name]}`);
  }
}
