import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { repoSearch } from "../../ui/search.ts";

export const learningsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/learnings",
  validateSearch: z.object({ ...repoSearch }),
  component: lazyRouteComponent(() => import("./page.tsx"), "LearningsPage"),
});
