import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

export const spendRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/spend",
  validateSearch: z.object({ ...repoSearch, days: filter(z.literal([7, 30, 90])) }),
  component: lazyRouteComponent(() => import("./page.tsx"), "SpendPage"),
});
