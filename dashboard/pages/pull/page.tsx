import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";

export function PullPage(): ReactNode {
  return <Page title="Pull request">{null}</Page>;
}
