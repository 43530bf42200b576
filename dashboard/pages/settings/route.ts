import { createRoute, lazyRouteComponent } from "@tanstack/react-router";
import { z } from "zod";

import { rootRoute } from "../../app/root-route.ts";
import { filter, repoSearch } from "../../ui/search.ts";

const Tab = z.enum([
  "repositories",
  "install",
  "budget",
  "access",
  "tokens",
  "account",
  "health",
  "audit",
]);

export const settingsRoute = createRoute({
  getParentRoute: () => rootRoute,
  path: "/settings",
  validateSearch: z.object({
    ...repoSearch,
    tab: filter(Tab),
    action: filter(z.string().max(100)),
  }),
  component: lazyRouteComponent(() => import("./page.tsx"), "SettingsPage"),
});
