import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Search = z.object({
  ...repoSearch,
  tab: filter(z.enum(["suggested", "skill", "library", "profile"])),
  /** The tier in the editor. `repo` is the override of the chosen repository. */
  target: filter(z.enum(["team", "own", "repo"])),
  dismissed: filter(z.boolean()),
});
export type SkillsSearch = z.infer<typeof Search>;

export const skillsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/skills",
  validateSearch: Search,
  component: lazyRouteComponent(() => import("./page.tsx"), "SkillsPage"),
});
