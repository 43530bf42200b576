import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";

import type { PullDetail } from "../../../src/contract/api/runs.ts";
import { getTeaching } from "../../../src/contract/api/suggestions.ts";
import { useApi } from "../../ui/api.ts";
import { preloadMarkdown } from "../../ui/markdown.tsx";
import { preloadCode } from "./finding-code.tsx";
import type { HeadDiff } from "./head-diff.ts";
import { useLatest } from "./latest.ts";

/** A slow GitHub must not keep the findings from being read. */
const PATIENCE_MS = 2000;

export interface Steady {
  pull: PullDetail;
  diff: HeadDiff | undefined;
  /** The page has stopped waiting for the diff. */
  isDiffLate: boolean;
}

function useIsOverdue(isWaiting: boolean): boolean {
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    if (!isWaiting) return undefined;
    const timer = setTimeout(() => setOverdue(true), PATIENCE_MS);
    return () => {
      clearTimeout(timer);
      setOverdue(false);
    };
  }, [isWaiting]);
  return isOverdue;
}

/**
 * The pull request as it last was with everything that gives its cards their height. No room can be
 * reserved instead: only the diff says how many lines an excerpt has, and how they wrap.
 */
export function useSteady(pull: PullDetail, read: UseQueryResult<HeadDiff>): Steady | undefined {
  const { repo, number } = pull;
  const { data: diff, isLoading } = read;
  const enabled = pull.findings.length > 0;
  const teaching = useApi(getTeaching, { repo, number }, { enabled });
  const renderers = useQuery({
    queryKey: ["renderers"],
    queryFn: () => Promise.all([preloadMarkdown(), preloadCode()]),
    enabled,
    staleTime: "static",
  });
  const isWaiting = [read, teaching, renderers].some((each) => each.isLoading && !each.isFetched);
  const isOverdue = useIsOverdue(isWaiting);
  const now = useMemo(() => ({ pull, diff, isDiffLate: isLoading }), [pull, diff, isLoading]);
  return useLatest(isWaiting && !isOverdue ? undefined : now);
}
