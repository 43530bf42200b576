import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useSearch } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { allPages } from "../../src/contract/all-pages.ts";
import { listRepos, type RepositorySummary } from "../../src/contract/api/repositories.ts";
import { call } from "./api.ts";
import { useSetSearch } from "./search.ts";
import { type Option, Select } from "./select.tsx";
import { Empty, Loaded } from "./states.tsx";

async function readAllRepos(): Promise<RepositorySummary[]> {
  const pages = await allPages((paging) => call(listRepos, paging));
  return pages.flatMap(({ repos }) => repos);
}

/** Every repository that the person may see, by name. */
export function useRepos(): UseQueryResult<RepositorySummary[]> {
  return useQuery({ queryKey: [listRepos.path], queryFn: readAllRepos });
}

export function useChosenRepo(required: boolean): string | undefined {
  const { repo } = useSearch({ strict: false });
  const { data: repos = [] } = useRepos();
  if (repo === undefined) return required ? repos[0]?.repo : undefined;
  return repos.find((known) => known.repo.toLowerCase() === repo.toLowerCase())?.repo ?? repo;
}

/** Bound to `?repo=`. With `required` there is no "All", and the first is chosen by default. */
export function RepoPicker({ required = false }: { required?: boolean }): ReactNode {
  const chosen = useChosenRepo(required);
  const setSearch = useSetSearch<{ repo?: string }>();
  const names = new Set(useRepos().data?.map(({ repo }) => repo));
  if (chosen) names.add(chosen);
  if (names.size === 0) return null;
  const options: Option<string | undefined>[] = [...names].map((name) => ({
    value: name,
    label: name,
  }));
  if (!required) options.unshift({ value: undefined, label: "All repositories" });
  return (
    <Select
      label="Repository"
      hideLabel
      options={options}
      value={chosen}
      onChange={(repo) => setSearch({ repo })}
    />
  );
}

export function NoRepositories(): ReactNode {
  return (
    <Empty title="No repository yet">
      Install the GitHub App on a repository, and it appears here. <code>winnow setup</code> opens
      the page for that.
    </Empty>
  );
}

/** Goes with `<RepoPicker required />`. Give what it returns `key={repo}` if that holds state. */
export function WithRepo({ children }: { children: (repo: string) => ReactNode }): ReactNode {
  const chosen = useChosenRepo(true);
  return (
    <Loaded query={useRepos()}>{() => (chosen ? children(chosen) : <NoRepositories />)}</Loaded>
  );
}
