// Addresses that bookmarks and old comments still hold. Each leads to where its view is now.
import { createRoute, defaultStringifySearch, redirect } from "@tanstack/react-router";
import { z } from "zod";

import { filter, repoSearch } from "../ui/search.ts";
import { rootRoute } from "./root-route.ts";

type Search = Record<string, unknown>;
type Place = [path: string, changes?: Search];

function fromSkills({ tab, target }: Search): Place {
  if (tab === "skill" || tab === "library" || tab === "profile") return ["/guidance"];
  if (target && tab !== "suggested") return ["/guidance", { tab: "skill" }];
  return ["/learning", { tab: "suggested" }];
}

function fromKnowledge({ tab }: Search): Place {
  if (tab === "learnings") return ["/learning"];
  if (tab === "markdown") return ["/guidance", { tab: "rules", markdown: true }];
  if (tab === "policy") return ["/guidance", { tab: "files" }];
  return ["/guidance", { tab: tab === "preview" ? tab : "rules" }];
}

function fromLearnings({ tab = "decisions" }: Search): Place {
  if (tab === "consolidated")
    return ["/learning", { tab: "learnings", origin: "outcome_aggregate" }];
  return ["/learning", { tab: tab === "clusters" ? "suggested" : tab }];
}

function leadOn(placeOf: (search: Search) => Place): (from: { search: Search }) => never {
  return ({ search }) => {
    const [path, changes] = placeOf(search);
    throw redirect({
      href: path + defaultStringifySearch({ ...search, ...changes }),
      replace: true,
    });
  };
}

const FORMER = {
  getParentRoute: () => rootRoute,
  validateSearch: z.object({ ...repoSearch, tab: filter(z.string()) }),
};

export const formerRoutes = [
  createRoute({ ...FORMER, path: "/skills", beforeLoad: leadOn(fromSkills) }),
  createRoute({ ...FORMER, path: "/knowledge", beforeLoad: leadOn(fromKnowledge) }),
  createRoute({ ...FORMER, path: "/learnings", beforeLoad: leadOn(fromLearnings) }),
] as const;
