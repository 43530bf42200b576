import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { repoSearch } from "../../ui/search.ts";

export const findingsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/findings",
  validateSearch: z.object({ ...repoSearch }),
  component: lazyRouteComponent(() => import("./page.tsx"), "FindingsPage"),
});
