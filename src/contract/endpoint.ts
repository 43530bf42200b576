import { z } from "zod";

export const API_PREFIX = "/api/v1";

/** One route, as the server, the OpenAPI description and every client know it. */
export interface Endpoint<
  Input extends z.ZodObject = z.ZodObject,
  Output extends z.ZodType = z.ZodType,
> {
  /** A GET reads its input from the query and changes nothing. A POST reads a JSON body. */
  method: "GET" | "POST";
  /** Below `API_PREFIX`. It has no parameters: ids travel in the input. */
  path: `/${string}`;
  summary: string;
  /** In JSON's types, with no coercion: the transport converts the text of a query. */
  input: Input;
  /** Also applied to each answer, so a field that is not declared never leaves the Worker. */
  output: Output;
  /** For a JSON dialect with a media type of its own. */
  contentType?: string;
  /** Replaces the usual limit of 2 MB. */
  maxBodyBytes?: number;
}

export function endpoint<Input extends z.ZodObject, Output extends z.ZodType>(
  definition: Endpoint<Input, Output>,
): Endpoint<Input, Output> {
  return definition;
}

export const NoInput = z.strictObject({});

export const RepoName = z
  .string()
  .trim()
  .max(200)
  .regex(/^[\w.-]+\/[\w.-]+$/, "must be owner/name")
  .describe("The repository as owner/name, in any letter case");

export const PullNumber = z.int().positive().describe("The pull request's number");

export const Timestamp = z.iso.datetime();

/** Spread into the input of a list. */
export const pageInput = {
  cursor: z.string().max(1000).optional().describe("The nextCursor of the page before"),
  limit: z.int().min(1).max(500).default(100),
};

/** Spread into the output of a list. */
export const pageOutput = {
  nextCursor: z.string().nullable().describe("Null on the last page"),
};

export const ErrorBody = z.object({ error: z.object({ code: z.string(), message: z.string() }) });
export type ErrorBody = z.infer<typeof ErrorBody>;
