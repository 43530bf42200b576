import { createRouter } from "@tanstack/react-router";

import { findingsRoute } from "../pages/findings/route.ts";
import { insightsRoute } from "../pages/insights/route.ts";
import { knowledgeRoute } from "../pages/knowledge/route.ts";
import { learningsRoute } from "../pages/learnings/route.ts";
import { pullRoute } from "../pages/pull/route.ts";
import { reviewsRoute } from "../pages/reviews/route.ts";
import { settingsRoute } from "../pages/settings/route.ts";
import { skillsRoute } from "../pages/skills/route.ts";
import { spendRoute } from "../pages/spend/route.ts";
import { Loading } from "../ui/states.tsx";
import { Crashed, NotFound } from "./dead-ends.tsx";
import { rootRoute } from "./root-route.ts";

export const router = createRouter({
  routeTree: rootRoute.addChildren([
    reviewsRoute,
    pullRoute,
    findingsRoute,
    skillsRoute,
    knowledgeRoute,
    learningsRoute,
    insightsRoute,
    spendRoute,
    settingsRoute,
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
