import type { ReactNode } from "react";

import { Page } from "../../ui/page.tsx";

export function SpendPage(): ReactNode {
  return <Page title="Spend">{null}</Page>;
}
