import { z } from "zod";

import type { Hub, PullScope } from "../hub.ts";
import type { Account, Installation, Permissions, Repository } from "../records.ts";
import { found, Refusal } from "../refusal.ts";

export type Caller =
  | { kind: "anonymous" }
  | { kind: "app" }
  | {
      kind: "installation";
      installation: Installation;
      repositoryIds: number[] | null;
      permissions: Permissions;
    }
  | { kind: "workflow"; repositoryId: number; permissions: Permissions }
  | { kind: "user"; account: Account };

export interface Call {
  hub: Hub;
  caller: Caller;
  url: URL;
  params: Record<string, string | undefined>;
  query: Record<string, string | undefined>;
  accept: string;
  body: unknown;
}

export interface RepoCall extends Call {
  repo: Repository;
}

/** JSON, unless the route had to build the response itself. */
export type Answer =
  | Response
  | { json: unknown; status?: number; headers?: Record<string, string> };

export interface Route<Context = Call> {
  /** A method and a path, such as `GET /app`. */
  on: string;
  handle(call: Context): Answer | Promise<Answer>;
}

export interface RepoRoute extends Route<RepoCall> {
  /** Read access to this for a GET, otherwise write access. */
  permission: string;
}

export function pullOf({ hub, repo, params }: RepoCall): PullScope {
  return {
    hub,
    repo,
    pull: found(repo.pulls.find(({ number }) => String(number) === params.number)),
  };
}

export function parseRequest<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const parsed = schema.safeParse(input);
  if (!parsed.success)
    throw new Refusal(422, `Invalid request.\n\n${z.prettifyError(parsed.error)}`);
  return parsed.data;
}

function positive(text: string | undefined, fallback: number): number {
  const value = Number.parseInt(text ?? "", 10);
  return value > 0 ? value : fallback;
}

export function pageSize({ query }: Call, fallback = 30, most = 100): number {
  return Math.min(positive(query.per_page, fallback), most);
}

export function linkTo({ url }: Call, rel: string, name: string, value: string | number): string {
  const target = new URL(url);
  target.searchParams.set(name, String(value));
  return `<${target.href}>; rel="${rel}"`;
}

export function pageOf<Item>(
  call: Call,
  all: Item[],
  size = pageSize(call),
): { items: Item[]; page: number; headers: Record<string, string> } {
  const page = positive(call.query.page, 1);
  const last = Math.ceil(all.length / size);
  const targets = {
    ...(page > 1 && { prev: page - 1, first: 1 }),
    ...(page < last && { next: page + 1, last }),
  };
  const link = Object.entries(targets)
    .map(([rel, target]) => linkTo(call, rel, "page", target))
    .join(", ");
  return { items: all.slice((page - 1) * size, page * size), page, headers: link ? { link } : {} };
}

/** With `key`, the page sits under that name beside `total_count`. */
export function paged<Item>(
  call: Call,
  all: Item[],
  shape: (item: Item) => unknown,
  key?: string,
): Answer {
  const { items, headers } = pageOf(call, all);
  const shaped = items.map((item) => shape(item));
  return { json: key ? { total_count: all.length, [key]: shaped } : shaped, headers };
}

/** Orders what is listed oldest first by a time, keeping ties in order. */
export function sortedBy<Item>(
  items: Item[],
  time: (item: Item) => string,
  direction: string | undefined,
): Item[] {
  const sorted = items.toSorted((one, other) => time(one).localeCompare(time(other)));
  return direction === "desc" ? sorted.toReversed() : sorted;
}

export function needing(
  permission: string,
  handlers: Record<string, RepoRoute["handle"]>,
): RepoRoute[] {
  return Object.entries(handlers).map(([on, handle]) => ({ on, permission, handle }));
}
