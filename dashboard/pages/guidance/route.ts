import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Search = z.object({
  ...repoSearch,
  tab: filter(z.enum(["rules", "files", "skill", "library", "profile", "preview"])),
  /** The rules and notes are shown as one Markdown document. */
  markdown: filter(z.literal(true)),
  /** The tier in the skill editor. `repo` is the override of the chosen repository. */
  target: filter(z.enum(["team", "own", "repo"])),
  /** One a line. */
  paths: filter(z.string()),
  branch: filter(z.coerce.string().min(1)),
});
export type GuidanceSearch = z.infer<typeof Search>;

export const guidanceRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/guidance",
  validateSearch: Search,
  component: lazyRouteComponent(() => import("./page.tsx"), "GuidancePage"),
});
