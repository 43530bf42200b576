import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { filter } from "../../ui/search.ts";

/** `?run=` shows one run, and `#F3` focuses a finding. */
export const pullRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/pulls/$owner/$name/$number",
  validateSearch: z.object({ run: filter(z.string()) }),
  component: lazyRouteComponent(() => import("./page.tsx"), "PullPage"),
});
