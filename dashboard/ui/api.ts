import {
  keepPreviousData,
  QueryCache,
  QueryClient,
  useInfiniteQuery,
  useMutation,
  type UseMutationResult,
  useQuery,
  type UseQueryResult,
} from "@tanstack/react-query";
import type { z } from "zod";

import { type ApiClient, ApiError, createClient } from "../../src/contract/client.ts";
import type { Endpoint } from "../../src/contract/endpoint.ts";
import { toast } from "./toast.tsx";

export const SESSION_KEY = ["session"];

const client = createClient("");

/** For a call outside a component. Inside one, use the hooks below. */
export const call: ApiClient = (endpoint, input, options) =>
  client(endpoint, input, options).catch((cause: unknown) => {
    // A browser says only "Failed to fetch" or "Load failed".
    if (!(cause instanceof TypeError)) throw cause;
    throw new Error("Winnow cannot be reached. Check your connection.", { cause });
  });

export function hasStatus(error: unknown, status: number): error is ApiError {
  return error instanceof ApiError && error.status === status;
}

function noticeSignOut(error: Error): void {
  if (hasStatus(error, 401)) queryClient.setQueryData(SESSION_KEY, null);
}

export const queryClient: QueryClient = new QueryClient({
  queryCache: new QueryCache({ onError: noticeSignOut }),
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

/** A write. It stays pending until everything on screen has been read again. */
export function useAction<Input extends z.ZodObject, Output extends z.ZodType>(
  endpoint: Endpoint<Input, Output>,
  { success, onSuccess, inlineError }: ActionOptions<z.input<Input>, z.output<Output>> = {},
): UseMutationResult<z.output<Output>, Error, z.input<Input>> {
  return useMutation({
    mutationFn: (input: z.input<Input>) => call(endpoint, input),
    async onSuccess(output, input) {
      await queryClient.invalidateQueries({
        predicate: ({ queryKey }) => queryKey[0] !== SESSION_KEY[0],
      });
      if (success) toast(typeof success === "string" ? success : success(output));
      onSuccess?.(output, input);
    },
    onError(error) {
      if (!inlineError) toast(error.message, "danger");
    },
  });
}
