import type { ErrorComponentProps } from "@tanstack/react-router";
import type { ReactNode } from "react";

import { ButtonLink } from "../ui/link.tsx";
import { Page } from "../ui/page.tsx";
import { Empty, Failed } from "../ui/states.tsx";

export function NotFound(): ReactNode {
  return (
    <Page title="Page not found">
      <Empty
        title="Nothing is at this address"
        action={<ButtonLink to="/">Go to Reviews</ButtonLink>}
      >
        The link may be mistyped, or from another version of Winnow.
      </Empty>
    </Page>
  );
}

export function Crashed({ error }: ErrorComponentProps): ReactNode {
  return (
    <Page title="This page failed">
      <Failed error={error} onRetry={() => location.reload()} />
    </Page>
  );
}
