import { CircleAlert, CircleCheck, Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";

import type { PagedList } from "./api.ts";
import { Button } from "./button.tsx";
import { Title } from "./title.tsx";

const NOTICE_ICONS = {
  info: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
};

interface NoticeProps {
  tone?: keyof typeof NOTICE_ICONS;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = "info", action, children }: NoticeProps): ReactNode {
  const Icon = NOTICE_ICONS[tone];
  return (
    <div className="notice" data-tone={tone} role={tone === "danger" ? "alert" : undefined}>
      <Icon />
      <div className="message">{children}</div>
      {action}
    </div>
  );
}

interface EmptyProps {
  title: string;
  icon?: ReactNode;
  action?: ReactNode;
  /** What to do next. */
  children?: ReactNode;
}

export function Empty({ title, icon, action, children }: EmptyProps): ReactNode {
  return (
    <div className="empty">
      {icon}
      <strong>{title}</strong>
      {children && <div className="muted">{children}</div>}
      {action && <div className="row">{action}</div>}
    </div>
  );
}

export function Loading(): ReactNode {
  return (
    <div className="loading" role="status" aria-busy aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

/** Shows nothing while there is no error. */
export function Failed({ error, onRetry }: { error: unknown; onRetry?: () => unknown }): ReactNode {
  if (!error) return null;
  const retry = onRetry && (
    <Button size="small" onPress={() => void onRetry()}>
      Try again
    </Button>
  );
  return (
    <Notice tone="danger" action={retry}>
      <Title>{error instanceof Error ? error.message : "Something went wrong."}</Title>
    </Notice>
  );
}

interface LoadedProps<Data> {
  query: { data: Data | undefined; error: Error | null; refetch: () => unknown };
  children: (data: Data) => ReactNode;
}

/** A read's loading and error states. When a later read fails, the last answer stays on screen. */
export function Loaded<Data>({ query, children }: LoadedProps<Data>): ReactNode {
  const { data, error, refetch } = query;
  return (
    <>
      <Failed error={error} onRetry={refetch} />
      {data === undefined ? !error && <Loading /> : children(data)}
    </>
  );
}

interface PagedProps<Item> {
  list: PagedList<Item>;
  empty: ReactNode;
  children: (items: Item[]) => ReactNode;
}

export function Paged<Item>({ list, empty, children }: PagedProps<Item>): ReactNode {
  return (
    <Loaded query={list}>
      {(items) => (
        <>
          {items.length > 0 ? children(items) : !list.hasMore && empty}
          {list.hasMore && (
            <div className="more">
              <Button isPending={list.isLoadingMore} onPress={list.loadMore}>
                Show more
              </Button>
            </div>
          )}
        </>
      )}
    </Loaded>
  );
}
