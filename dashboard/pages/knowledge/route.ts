import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { LearningStatus } from "../../../src/contract/learning.ts";
import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Search = z.object({
  ...repoSearch,
  tab: filter(z.enum(["rules", "notes", "learnings", "markdown", "preview", "policy"])),
  status: filter(LearningStatus),
  /** One a line. */
  paths: filter(z.string()),
  branch: filter(z.string().min(1)),
});
export type KnowledgeSearch = z.infer<typeof Search>;

export const knowledgeRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/knowledge",
  validateSearch: Search,
  component: lazyRouteComponent(() => import("./page.tsx"), "KnowledgePage"),
});
