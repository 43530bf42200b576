import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { repoSearch } from "../../ui/search.ts";

export const insightsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/insights",
  validateSearch: z.object({ ...repoSearch }),
  component: lazyRouteComponent(() => import("./page.tsx"), "InsightsPage"),
});
