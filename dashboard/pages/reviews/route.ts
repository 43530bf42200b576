import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { RunStatus } from "../../../src/contract/vocabulary.ts";
import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

export const EndedStatus = RunStatus.exclude(["queued", "running"]);

export const reviewsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/",
  validateSearch: z.object({
    ...repoSearch,
    mine: filter(z.literal(true)),
    status: filter(EndedStatus),
  }),
  component: lazyRouteComponent(() => import("./page.tsx"), "ReviewsPage"),
});
