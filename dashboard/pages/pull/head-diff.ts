import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { z } from "zod";

import { getPullDiff, type PullDetail } from "../../../src/contract/api/runs.ts";
import { call } from "../../ui/api.ts";

export type HeadDiff = z.output<typeof getPullDiff.output>;
export type Place = HeadDiff["places"][number];

/** It costs requests to GitHub, so it is read again only when a head or a run's findings arrive. */
export function useHeadDiff(pull: PullDetail): UseQueryResult<HeadDiff> {
  const { repo, number, headSha, findings } = pull;
  const runIds = [...new Set(findings.map(({ runId }) => runId))];
  return useQuery({
    queryKey: [getPullDiff.path, { repo, number }, headSha, runIds],
    queryFn: ({ signal }) => call(getPullDiff, { repo, number }, { signal }),
    enabled: findings.length > 0,
    staleTime: "static",
  });
}

export function placeOf(diff: HeadDiff | undefined, findingId: string): Place | undefined {
  return diff?.places.find(({ id }) => id === findingId);
}
