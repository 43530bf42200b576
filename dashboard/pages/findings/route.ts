import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { Category, FindingStatus, Severity } from "../../../src/contract/vocabulary.ts";
import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Search = z.object({
  ...repoSearch,
  status: filter(FindingStatus.or(z.literal(["any", "standing"]))),
  severity: filter(Severity),
  category: filter(Category),
  // The router reads `?search=404` as a number.
  search: filter(z.coerce.string().max(200)),
});
export type FindingsSearch = z.output<typeof Search>;

export const findingsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/findings",
  validateSearch: Search,
  component: lazyRouteComponent(() => import("./page.tsx"), "FindingsPage"),
});
