import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Search = z.object({
  ...repoSearch,
  tab: filter(z.enum(["decisions", "clusters", "recall", "consolidated", "history"])),
  source: filter(z.enum(["stage", "verdict", "outcome"])),
});
export type LearningsSearch = z.output<typeof Search>;

export const learningsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/learnings",
  validateSearch: Search,
  component: lazyRouteComponent(() => import("./page.tsx"), "LearningsPage"),
});
