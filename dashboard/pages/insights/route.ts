import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { OutcomeKind } from "../../../src/contract/decision.ts";
import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Search = z.object({
  ...repoSearch,
  days: filter(z.literal([7, 30, 90])),
  tab: filter(z.enum(["rates", "outcomes", "rules", "filter"])),
  kind: filter(OutcomeKind),
});
export type InsightsSearch = z.output<typeof Search>;

export const insightsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/insights",
  validateSearch: Search,
  component: lazyRouteComponent(() => import("./page.tsx"), "InsightsPage"),
});
