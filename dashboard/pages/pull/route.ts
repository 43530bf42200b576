import { createRoute, lazyRouteComponent } from "@tanstack/react-router";

import { rootRoute } from "../../app/root-route.ts";

export const pullRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/pulls/$owner/$name/$number",
  component: lazyRouteComponent(() => import("./page.tsx"), "PullPage"),
});
