import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";

export function InsightsPage(): ReactNode {
  return <Page title="Insights">{null}</Page>;
}
