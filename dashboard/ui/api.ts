import {
  keepPreviousData,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import type { z } from "zod";

import { getMe } from "../../src/contract/api/access.ts";
import { type ApiClient, ApiError, createClient } from "../../src/contract/client.ts";
import type { Endpoint } from "../../src/contract/endpoint.ts";
import { forPeople } from "./failure.ts";
import { toast } from "./toast.tsx";

export const SESSION_KEY = ["session"];

const client = createClient("");

/** For a call outside a component. Inside one, use the hooks below. */
export const call: ApiClient = (endpoint, input, options) =>
  client(endpoint, input, options).catch((cause: unknown) => {
    if (hasStatus(cause, 401)) queryClient.setQueryData(SESSION_KEY, null);
    // Only the session can tell a refusal of one thing from the loss of all access.
    if (hasStatus(cause, 403) && endpoint.path !== getMe.path) {
      void queryClient.invalidateQueries({ queryKey: SESSION_KEY });
    }
    throw forPeople(cause, { schema: endpoint.input, input });
  });

export function hasStatus(error: unknown, status: number): error is ApiError {
  return error instanceof ApiError && error.status === status;
}

export const queryClient: QueryClient = new QueryClient({
  defaultOptions: {
    queries: {
      staleTime: 5000,
      // Offline, a paused read would leave the rows of the last filter under the new one.
      networkMode: "always",
      refetchOnReconnect: true,
      // A refusal would only be repeated.
      retry: (failures, error) =>
        failures < 1 && !(error instanceof ApiError && error.status < 500),
    },
    // Offline, a write should fail at once rather than happen unannounced later.
    mutations: { networkMode: "always" },
  },
});

interface ReadOptions<Data> {
  enabled?: boolean;
  /** Milliseconds between reads while the tab is visible, or false to stop. */
  poll?: number | ((data: Data | undefined) => number | false);
  /** Keeps the last answer on screen while one for a new input loads. */
  keepPrevious?: boolean;
}

function intervalOf<Data>({ poll }: ReadOptions<Data>, data: Data | undefined): number | false {
  return typeof poll === "function" ? poll(data) : (poll ?? false);
}

export function useApi<Input extends z.ZodObject, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  input: z.input<Input>,
  options: ReadOptions<z.output<Output>> = {},
): UseQueryResult<z.output<Output>> {
  return useQuery<z.output<Output>>({
    queryKey: [endpoint.path, input],
    queryFn: ({ signal }) => call(endpoint, input, { signal }),
    enabled: options.enabled,
    refetchInterval: ({ state }) => intervalOf(options, state.data),
    placeholderData: options.keepPrevious ? keepPreviousData : undefined,
  });
}

export interface PagedList<Item> {
  /** Every page so far. Undefined until the first has come. */
  data: Item[] | undefined;
  error: Error | null;
  refetch: () => unknown;
  hasMore: boolean;
  isLoadingMore: boolean;
  loadMore: () => void;
}

export function usePaged<
  Input extends z.ZodObject,
  Output extends z.ZodType<{ nextCursor: string | null }>,
  Item,
>(
  endpoint: Endpoint<Input, Output>,
  input: z.input<Input>,
  itemsOf: (page: z.output<Output>) => Item[],
  options: ReadOptions<Item[]> = {},
): PagedList<Item> {
  const query = useInfiniteQuery({
    queryKey: [endpoint.path, input, "pages"],
    queryFn: ({ pageParam, signal }) => call(endpoint, { ...input, cursor: pageParam }, { signal }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: (page) => page.nextCursor,
    enabled: options.enabled,
    refetchInterval: ({ state }) => intervalOf(options, state.data?.pages.flatMap(itemsOf)),
    placeholderData: options.keepPrevious ? keepPreviousData : undefined,
  });
  return {
    data: query.data?.pages.flatMap(itemsOf),
    error: query.error,
    refetch: query.refetch,
    hasMore: query.hasNextPage,
    isLoadingMore: query.isFetchingNextPage,
    loadMore: () => void query.fetchNextPage({ cancelRefetch: false }),
  };
}

interface ActionOptions<Input, Output> {
  /** The toast that confirms it. */
  success?: string | ((output: Output) => string);
  /** Runs once the page's reads are fresh again. */
  onSuccess?: (output: Output, input: Input) => void;
  /** The caller shows `error` itself, so no toast does. */
  inlineError?: boolean;
}

function readAgain(): Promise<void> {
  return queryClient.invalidateQueries({
    predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0],
  });
}

/** The page is behind what is stored, or the write may have been made though no answer came. */
function leavesPageInDoubt(error: Error): boolean {
  if (!(error instanceof ApiError)) return navigator.onLine;
  return error.status === 404 || error.status === 409 || error.code === "unexpected";
}

const writesUnderWay = new Map<string, Promise<unknown>>();

/** A second press can come before a button shows as pending. It shares the first one's answer. */
function writeOnce<Output>(key: string, write: () => Promise<Output>): Promise<Output> {
  const underWay = writesUnderWay.get(key) ?? write().finally(() => writesUnderWay.delete(key));
  writesUnderWay.set(key, underWay);
  return underWay as Promise<Output>;
}

/** A write. It stays pending until everything on screen has been read again. */
export function useAction<Input extends z.ZodObject, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  { success, onSuccess, inlineError }: ActionOptions<z.input<Input>, z.output<Output>> = {},
): UseMutationResult<z.output<Output>, Error, z.input<Input>> {
  const isShown = useRef(false);
  useEffect(() => {
    isShown.current = true;
    return () => void (isShown.current = false);
  }, []);
  return useMutation({
    mutationFn: (input: z.input<Input>) =>
      writeOnce(JSON.stringify([endpoint.path, input]), () => call(endpoint, input)),
    async onSuccess(output, input) {
      await readAgain();
      if (success) toast(typeof success === "string" ? success : success(output));
      onSuccess?.(output, input);
    },
    async onError(error) {
      if (leavesPageInDoubt(error)) {
        await readAgain();
        // Fresh rows render in the next task, and can take away the place for the error.
        await new Promise((rendered) => setTimeout(rendered));
      }
      if (hasStatus(error, 401)) return;
      if (!inlineError || !isShown.current) toast(error.message, "danger");
    },
  });
}
