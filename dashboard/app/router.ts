import { createRouter } from "@tanstack/react-router";

import { findingsRoute } from "../pages/findings/route.ts";
import { guidanceRoute } from "../pages/guidance/route.ts";
import { insightsRoute } from "../pages/insights/route.ts";
import { learningRoute } from "../pages/learning/route.ts";
import { pullRoute } from "../pages/pull/route.ts";
import { reviewsRoute } from "../pages/reviews/route.ts";
import { settingsRoute } from "../pages/settings/route.ts";
import { spendRoute } from "../pages/spend/route.ts";
import { Loading } from "../ui/states.tsx";
import { Crashed, NotFound } from "./dead-ends.tsx";
import { formerRoutes } from "./former-routes.ts";
import { rootRoute } from "./root-route.ts";

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    reviewsRoute,
    pullRoute,
    findingsRoute,
    guidanceRoute,
    learningRoute,
    insightsRoute,
    spendRoute,
    settingsRoute,
    ...formerRoutes,
  ]),
  defaultPreload: "intent",
  defaultPendingComponent: Loading,
  defaultErrorComponent: Crashed,
  defaultNotFoundComponent: NotFound,
  scrollRestoration: true,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
