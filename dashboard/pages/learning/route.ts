import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { LearningSource, LearningStatus } from "../../../src/contract/learning.ts";
import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Search = z.object({
  ...repoSearch,
  tab: filter(z.enum(["learnings", "suggested", "decisions", "misses", "recall", "history"])),
  /** One learning, such as L3. */
  id: filter(z.string().regex(/^L[1-9]\d{0,14}$/i)),
  status: filter(LearningStatus),
  origin: filter(LearningSource),
  dismissed: filter(z.boolean()),
  /** Of decisions. */
  source: filter(z.enum(["stage", "verdict", "outcome"])),
});
export type LearningSearch = z.output<typeof Search>;

export const learningRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/learning",
  validateSearch: Search,
  component: lazyRouteComponent(() => import("./page.tsx"), "LearningPage"),
});
