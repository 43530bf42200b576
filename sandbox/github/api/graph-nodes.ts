import { getAccount, type PullScope } from "../hub.ts";

export const PAGE = "first: Int, last: Int, after: String";

export interface Page {
  first?: number | null;
  last?: number | null;
  after?: string | null;
}

export function connection<Item>(
  all: Item[],
  node: (item: Item) => object,
): (page: Page) => object {
  return ({ first, last, after }) => {
    const size = first ?? last ?? 0;
    if (size < 1 || size > 100)
      throw new Error("A connection needs a `first` or `last` value from 1 to 100.");
    const cursor = after ? Number(atob(after)) : 0;
    const start = first ? cursor : Math.max(cursor, all.length - size);
    const items = all.slice(start, start + size);
    const end = start + items.length;
    const pageInfo = {
      hasNextPage: end < all.length,
      endCursor: items.length > 0 ? btoa(String(end)) : null,
    };
    return { totalCount: all.length, pageInfo, nodes: items.map((item) => node(item)) };
  };
}

/** Unlike REST, GraphQL gives a bot's login without its `[bot]`. */
export function actorNode({ hub }: PullScope, login: string): object {
  const { id, type } = getAccount(hub, login);
  return { __typename: type, login: login.replace("[bot]", ""), databaseId: id };
}
